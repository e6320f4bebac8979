// What sort of work the words ask for. Only plain cases get an answer, since the agent can state the rest.
import { CHECK_KINDS, type CheckKind } from '@keelson/contracts/verify';
import type { Classification } from './classify.ts';

const REPAIRS =
  /\b(?:fix(?:e[sd]|ing)?|correct|repair|bug(?:fix|s)?|hotfix|regression(?! tests?))\b|修复|修正|缺陷|수정/i;
/** Mending these changes no behaviour, even where the word is "fix". */
const BLEMISH =
  /(?:\b(?:fix\w*|correct)(?:\S*:)? (?:(?!and )\S+ ){0,2})?\b(?:(?:es)?lint\w*|typos?|type errors?|typings?|warnings?|reformat\w*|perf(?:ormance)?|speed up)\b|性能/gi;
const CHANGES_BEHAVIOUR = /\b(?:implement|support|build)\b|实现|新增/i;
const TESTS =
  /\b(?:write|add|create|improve|increase|raise|need|more) (?:(?!with |and )\S+ ){0,3}(?:tests?|specs?|coverage)\b|^\W*(?:unit |integration )?(?:tests?|cover)\b|测试|テスト|테스트/i;
/** What may stand before the verb of an order: courtesy, a commit's type, or the first word of a label. */
const OPENING =
  /^\W*(?:(?:please|just|now|let's|(?:can|could|would) you|(?:chore|style)\S*:) |(?:an? )?\w+ (?=\w+:))*/i;
const RESTRUCTURES =
  /^(?:refactor|renam|simplif|de-?dup|extract|restructur|reorgani[sz]|clean(?:s|ing)? ?up|tidy|inlin|reformat|speed up|perf\S*:|(?:split|move|break)\b.* (?:in)?to (?:\w+ ){0,2}(?:modules?|files?|functions?|helpers?|components?|classes|packages?)\b)|重构|重命名|拆分|简化|リファクタ|리팩/i;
const BUILDS = /^\W*(?:please |(?:can|could) you )?(?:add|implement|support|remove|create|feat)\b|添加|新增|实现/i;

export const namesBlemish = (text: string): boolean => text.search(BLEMISH) >= 0;

export function askedIn(text: string): Classification['asks'] {
  if (REPAIRS.test(text.replace(BLEMISH, ''))) return 'fix';
  const keepsBehaviour = !CHANGES_BEHAVIOUR.test(text);
  if (keepsBehaviour && TESTS.test(text) && !NO_TESTS.test(text)) return 'tests';
  if (text.split(/\b(?:and|then|also) |[.;]\s/).some((clause) => BUILDS.test(clause))) return 'feature';
  // A refactor needs less proof, so its word has to be the order itself. "Don't duplicate a header" is none.
  const order = text.replace(OPENING, '');
  const mendsBlemish = order.search(REPAIRS) === 0 && namesBlemish(order);
  return keepsBehaviour && (RESTRUCTURES.test(order) || mendsBlemish) ? 'refactor' : undefined;
}

const NO_TESTS = /\b(?:no|without|skip the|(?:don't|do not|no need to) (?:add|write)(?: any)?) (?:new )?tests\b/i;

export const leavesTestsOut = (text: string): boolean => NO_TESTS.test(text);

const RED_CHECKS: [RegExp, readonly CheckKind[]][] = [
  [/\bCI\b.*\b(?:red|green|fail|broken|pass)|\bfix (?:the )?CI\b|\bget it green\b/i, CHECK_KINDS],
  [
    /\b(?:failing|broken|red) tests?\b|\btests? (?:(?:is|are) (?:failing|red|broken)|fails?\b)|\bmake (?:all |the )+tests pass/i,
    ['test'],
  ],
  [/\b(?:lint(?:er|ing)? (?:errors?|fail)|fix (?:the )?lint)/i, ['lint']],
  [/\btype ?(?:errors?|check)/i, ['types']],
  [/(?:\bnot|n't) (?:compile|build)\b|\bfix the build\b/i, ['build', 'types', 'test']],
];

export const checksNamedIn = (text: string): CheckKind[] => [
  ...new Set(RED_CHECKS.flatMap(([pattern, kinds]) => (pattern.test(text) ? kinds : []))),
];

const WHOLE_STACK = /full.?stack|全栈|前后端|フルスタック|풀스택/i;
const TIERS = [
  [
    'database',
    /\b(?:database|db|schema|migrations?|postgres\w*|mysql|sqlite|mongo\w*)\b|数据[库表]|データベース|데이터베이스/i,
  ],
  [
    'backend',
    /\b(?:back.?end|apis?|endpoints?|server|express|django|fastapi|rails)\b|后端|接口|服务端|バックエンド|백엔드|서버/i,
  ],
  [
    'frontend',
    /\b(?:front.?end|ui|pages?|screens?|forms?|dashboard|react|vue|svelte)\b|前端|页面|界面|画面|フロント|프론트|화면/i,
  ],
] as const;

/** "Make the page call the API" names two tiers and is a small fix, so it takes all three. */
export function tiersIn(wanted: string, ruledOut: string): Classification['tiers'] {
  const isWhole = WHOLE_STACK.test(wanted) || TIERS.every(([, words]) => words.test(wanted));
  return isWhole ? TIERS.flatMap(([tier, words]) => (words.test(ruledOut) ? [] : tier)) : undefined;
}

/** All of the agent's last work, and not a commit, one file or a feature named "undo". */
const UNDO_ALL = [
  /^(?:(?:no|ok(?:ay)?|actually|please|just|can you|could you)\W+)*(?:undo|revert|roll ?back|roll) (?:all (?:of )?)?(?:that|this|it|everything|(?:your|those|these) (?:last )?(?:changes?|edits?|work)|what you (?:just )?(?:did|changed))(?: all)?(?: back)?(?:,? please)?\s*(?:[.!?,;]|$)/i,
  /^(?:算了|不对|请|帮我|[，,\s])*(?:(?:撤销|撤回|回滚|还原)(?:一下)?(?:你|刚才|所有|全部|这次|的)*(?:改动|修改|更改)?|把(?:你|刚才|所有|全部|这次|的)+(?:改动|修改|更改)(?:都|全部)?(?:撤销|撤回|回滚|还原)掉?)吧?(?:[。！!，,]|$)/,
  /^(?:さっきの|今の|全部|すべて|変更を)*元に戻して|^(?:방금|전부|모두|변경\S*|\s)*되돌려/,
];

export const asksUndo = (text: string): boolean => UNDO_ALL.some((words) => words.test(text));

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
  /`|\w\(\)|\s--[a-z]|\b(?!(?:node|next|nuxt|vue|three)\.js)[\w/-]+\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|[ch]|swift|sh|sql|css|html|json|ya?ml|toml|md)\b|\b[a-z]{2,}_[a-z]{2,}\b|\b(?!mac|iP|gR)[a-z]{2,}[A-Z][a-z]+/;
const POINTED_AT =
  /\bhere\b|\b(?:this|that) (?:function|method|line|loop|variable|class|file|test|field|call|commit|branch|error|bug)\b|这里|这[个段行](?:函数|方法|变量|文件|代码|循环|测试)|ここ|この関数|여기|이 함수/i;

export const isAboutOnePlace = (text: string): boolean => CODE.test(text) || POINTED_AT.test(text);

/** "Should I squash or merge?" has the form of a question of strategy, but nothing at stake. */
const WEIGHTY =
  /\b(?:build|route|direction|strateg\w+|roadmap|priorit\w+|focus|tackle|products?|features?|market|customers?|pivot|buy|launch|mvp|migrat\w+|rewrit\w+|switch\w*|architecture|stack|framework|platform|services?|microservices|apps?|where to (?:start|begin))\b|哪条路|方向|路线|先做|优先级|做什么|从哪|选型|自研|产品|迁移|重写|架构|框架|先に|方針|戦略|優先|ロードマップ|먼저|방향|전략|우선순위|로드맵/i;

export const isWeighty = (text: string): boolean => WEIGHTY.test(text) && !isAboutOnePlace(text);
