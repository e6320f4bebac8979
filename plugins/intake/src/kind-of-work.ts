// What sort of work the words ask for. Only plain cases get an answer, since the agent can state the rest.
import type { Classification } from './classify.ts';

const REPAIRS = /\b(?:fix|correct|repair)\b|修复|修正|수정/i;
const CHANGES_BEHAVIOUR = /\b(?:implement|support|build)\b|实现|新增/i;
const TESTS =
  /\b(?:write|add|create|improve|increase|raise|need|more) (?:(?!with |and )\S+ ){0,3}(?:tests?|specs?|coverage)\b|^\W*(?:unit |integration )?(?:tests?|cover)\b|测试|テスト|테스트/i;
const RESTRUCTURES =
  /\b(?:refactor|renam|simplif|de-?dup|duplicat|extract|restructur|reorgani[sz]|clean(?:s|ing)? ?up|tidy|inlin)|\binto (?:\w+ ){0,2}(?:modules?|files?|functions?|helpers?|components?|classes|packages?)\b|重构|重命名|拆分|简化|リファクタ|리팩/i;
const BUILDS = /^\W*(?:please |(?:can|could) you )?(?:add|implement|support|remove)\b|添加|新增|实现/i;

export function askedIn(text: string): Classification['asks'] {
  if (REPAIRS.test(text)) return 'fix';
  const keepsBehaviour = !CHANGES_BEHAVIOUR.test(text);
  if (keepsBehaviour && TESTS.test(text)) return 'tests';
  if (keepsBehaviour && RESTRUCTURES.test(text)) return 'refactor';
  return BUILDS.test(text) ? 'feature' : undefined;
}

const RECURS =
  /\b(?:(?:every|each) (?:day|night|morning|week|month|quarter|sprint|release|time|\w+day)|daily|nightly|weekly|monthly|regularly|recurring|whenever|from now on|again and again|we (?:keep|often|always))\b|每[天周月次晚]|定期|经常|毎[日週月回]|매[일주달번]/i;
/** The first that matches decides. */
const NATURES: [Classification['recurs'], RegExp][] = [
  ['outside_system', /\b(?:book|order|reserve|buy|send|fetch|look up|pull|post|sync|live)\b|订|发送|查询|同步/i],
  [
    'mechanical',
    /\b(?:convert|rename|resize|compress|export|count|sort|merge|archive|copy|calculate)\b|转换|导出|压缩/i,
  ],
  ['procedure', /\b(?:checklist|steps|template|procedure|format|style|guidelines?|conventions?)\b|清单|步骤|模板/i],
];

export const recurrenceIn = (text: string): Classification['recurs'] =>
  RECURS.test(text) ? (NATURES.find(([, pattern]) => pattern.test(text))?.[0] ?? 'judgement') : undefined;

/** A file, an identifier or code in backticks. */
const CODE =
  /`|\w\(\)|\b(?!(?:node|next|nuxt|vue|three)\.js)[\w/-]+\.(?:[cm]?[jt]sx?|py|go|rs|java|rb|php|css|json|ya?ml|md)\b|\b[a-z]{2,}_[a-z]{2,}\b|\b(?!mac|iP|gR)[a-z]{2,}[A-Z][a-z]+/;
const POINTED_AT =
  /\bhere\b|\b(?:this|that) (?:function|method|line|loop|variable|class|file|test|field|call|commit|branch|error|bug)\b|这里|这[个段行](?:函数|方法|变量|文件|代码|循环|测试)|ここ|この関数|여기|이 함수/i;

export const isAboutOnePlace = (text: string): boolean => CODE.test(text) || POINTED_AT.test(text);

/** "Should I squash or merge?" has the form of a question of strategy, but nothing at stake. */
const WEIGHTY =
  /\b(?:build|route|direction|strateg\w+|roadmap|priorit\w+|focus|tackle|products?|features?|market|customers?|pivot|buy|launch|mvp|migrat\w+|rewrit\w+|switch\w*|architecture|stack|framework|platform|services?|microservices|apps?|where to (?:start|begin))\b|哪条路|方向|路线|先做|优先级|做什么|从哪|选型|自研|产品|迁移|重写|架构|框架|先に|方針|戦略|優先|ロードマップ|먼저|방향|전략|우선순위|로드맵/i;

export const isWeighty = (text: string): boolean => WEIGHTY.test(text) && !isAboutOnePlace(text);
