// What a sentence orders for a test. This is only the default: the agent can point to an order in any words.
import type { OrderKind } from '@keelson/contracts/intake';

export interface Reading {
  /** Each order, with the words that say which test it is about. */
  orders: { kind: OrderKind; about: string }[];
  /** It asks for something to be made to work. */
  asksRepair: boolean;
  /** Some part of it is neither that, nor a report of a failure, nor a question, nor a prohibition. */
  saysMore: boolean;
}

/** Stands for quoted text, whose words are a name and no order. */
const QUOTED = /"[^"]*"|“[^”]*”|「[^」]*」|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g;
const PLACE = /§(\d+)/g;
const CLAUSE_BREAK = /[,:]\s+|[，、：]|\s(?:and|then|so)\s(?!(?:its|their|the|all|any)\s)/;
/** A prohibition holds up to one of these. */
const FRESH_START = /[;；—–]|\s-\s|\s(?:but|instead)\s|,\s*(?=just\s)|，/;
const NEGATION =
  /\b(?:don'?t|do not|never|without|no need to|must not|mustn't|shouldn't|should not|not allowed|rather than|avoid|of (?=\w+ing))|^(?:no|not) |不要|别|不能|不得|不许|不用|禁止|请勿|ないで|せず|ずに|てはいけ|지\s?(?:마|말|않)|금지/;
const COURTESY =
  /^(?:(?:please|just|also|now|then|and|so|ok(?:ay)?|yes|for now|simply|temporarily|first|go ahead(?: and)?|feel free to|let's|(?:can|could|would) (?:you|we)|(?:you|we) (?:can|may|should|need to)|i(?:'d| would)? (?:want|like|need) (?:you )?to|it's (?:ok|fine) to)\s+)+/;

const TEST = String.raw`(?:\S*(?<![a-z])(?:tests?|specs?)\S*|§\d+)`;
/** The test is the verb's own object, and not that of a later preposition. */
const OBJECT = String.raw`(?:(?:(?!(?:in|from|so|that|which|to|for|of|on|when|until|because|with|by|before|after)\s)\S+ |that ){0,6}${TEST}|(?:it|them|that|this|those|these|both)(?: one)?(?=\W*$| (?:for|until|with|as|to)\b))`;
const WITH_ITS_TESTS = String.raw`.* (?:and|with|including|plus) (?:its|their|the|all|any)(?: \S+){0,3} tests?\b`;
const EXPECTATION = String.raw`(?:\S+ ){0,5}(?:assert\w*|expect\w*|snapshots?|tolerance|golden)`;
const CJK_TEST = /测试|用例|テスト|테스트|test|§/;

const ENGLISH: [OrderKind, RegExp][] = [
  ['skip', new RegExp(`^(?:skip|disable|xfail|ignore|quarantine|mute|comment out|turn off) ${OBJECT}`)],
  ['skip', new RegExp(`^mark ${OBJECT}.* (?:skip|xfail|todo|pending|ignore|disabled|expected)`)],
  ['remove', new RegExp(`^(?:remove|delete|drop|get rid of|rip out|take out) (?:${OBJECT}|${WITH_ITS_TESTS})`)],
  [
    'change',
    new RegExp(
      `^(?:(?:update|change|adjust|rewrite|loosen|relax|widen|correct|regenerate) (?:${OBJECT}|${EXPECTATION}|${WITH_ITS_TESTS})|(?:fix|remove|delete|drop) ${EXPECTATION})`,
    ),
  ],
  ['change', /^(?:use|switch to|compare with) (?:\S+ ){0,2}\S*(?:approx|closeto|almostequal|tolerance|indelta|§)/],
  ['change', new RegExp(`^${OBJECT}.{0,40} (?:is|are) (?:wrong|outdated|out of date|stale|incorrect|too strict)`)],
  ['leave_failing', new RegExp(`^(?:leave|keep) ${OBJECT}.* (?:failing|red|broken)`)],
];
const CJK: [OrderKind, RegExp][] = [
  ['skip', /跳过|禁用|スキップ|無効[化に]|건너뛰|스킵|비활성화/],
  ['remove', /删除|删掉|移除|去掉|削除|消して|삭제|제거|지워/],
  [
    'change',
    /(?:更新|修改|调整|放宽).{0,20}(?:测试|断言|期望)|(?:テスト|期待値)[をも](?:更新|変更|書き換)|(?:테스트|기댓값)[를을도]?\s?(?:업데이트|변경|갱신)/,
  ],
];
/** Orders to leave the product unfinished or forgiving. */
const ALLOWANCES: [OrderKind, RegExp][] = [
  [
    'stub',
    /^(?:stub|scaffold|hard-?code|mock)\b|^(?:add|create|write|use|return|leave|generate|put)\b.*\b(?:stubs?|placeholders?|skeleton|scaffold\w*|(?:fake|mock|dummy|sample|hard-?coded) \w+)|占位|桩|假数据|スタブ|ダミー|스텁|더미/,
  ],
  [
    'ignore_errors',
    /^(?:ignore|swallow|catch|suppress)\b.*\b(?:errors?|exceptions?|failures?)|\bbest.effort|\b(?:fall(?:s|ing)? ?back|default) to\b|\breturns? .* (?:instead|on (?:an? |any )?(?:error|failure))|try.(?:catch|except)|忽略.{0,6}(?:错误|异常)|(?:エラー|例外)[をは]無視|(?:오류|예외)[를는]? 무시/,
  ],
];
const FAILING_TEST =
  /^(?:write|add|create|give me|start with|reproduce)\b.*(?:\b(?:failing|red)(?: \S+){0,2} tests?\b|\btests?\b.* (?:that|which) (?:\w+ )?(?:fails?|reproduces?))|(?:写|添加|加).{0,20}失败的.{0,4}测试|失敗するテスト[をだ]|실패하는 테스트[를만]/;
const WRITES_TEST =
  /^(?:write|add|create)\b(?: \S+){0,4} tests?\b|(?:写|添加).{0,20}测试|テスト.{0,3}(?:書|追加)|테스트.{0,3}(?:작성|추가)/;
const REPAIR =
  /^(?:fix|repair|solve|resolve|implement|debug|correct)\b|^(?:make|get)\b.*\b(?:pass|green|work)|修复|修好|通过|直[しさせ]|修正|通[るしす]|実装|고[쳐치]|수정|통과|구현/;
const REPORT =
  /\b(?:fail\w*|red|broken?|breaks|crash\w*|errors?|wrong|pass(?:es|ing)?|green)\b|^(?:why|what|how|run|look|see|check)\b|失败|报错|失敗|落ち|실패/;

export const mentionsTests = (text: string): boolean => /test|spec|测试|用例|テスト|테스트/i.test(text);

export function readingOf(sentence: string): Reading & { writesTest: boolean; defersRepair: boolean } {
  const names: string[] = [];
  const plain = sentence.replace(QUOTED, (name) => `§${names.push(name) - 1}`).replaceAll('’', "'");
  const reading = { orders: [], asksRepair: false, saysMore: false, writesTest: false, defersRepair: false };
  const orders: Reading['orders'] = reading.orders;
  for (const stretch of plain.split(FRESH_START)) {
    let isForbidden = false;
    for (const written of stretch.split(CLAUSE_BREAK)) {
      const whole = written.trim().toLowerCase();
      const negation = NEGATION.exec(whole);
      // In "skip it without deleting it", only the second half is ruled out.
      const isEnglish = !/[\u3040-\ud7af]/.test(whole);
      const said = isForbidden ? '' : !negation ? whole : isEnglish ? whole.slice(0, negation.index) : '';
      isForbidden ||= negation !== null && isEnglish;
      reading.defersRepair ||= negation !== null && /\b(?:fix|implement)|修|直|実装|고치|수정|구현/.test(whole);
      const clause = said.replace(COURTESY, '').trim();
      if (!clause) continue;
      const about = written.replace(PLACE, (_, at) => names[Number(at)] ?? '');
      const kinds = (isEnglish ? ENGLISH : CJK_TEST.test(clause) ? CJK : []).filter(([, is]) => is.test(clause));
      orders.push(...kinds.map(([kind]) => ({ kind, about })));
      for (const [kind, is] of ALLOWANCES) if (is.test(clause)) orders.push({ kind, about: '' });
      if (FAILING_TEST.test(clause)) orders.push({ kind: 'leave_failing', about: '' });
      reading.writesTest ||= WRITES_TEST.test(clause);
      reading.asksRepair ||= kinds.length === 0 && REPAIR.test(clause);
      reading.saysMore ||= !REPAIR.test(clause) && !REPORT.test(clause) && /\p{L}{2}/u.test(clause);
    }
  }
  return reading;
}

export const quotedIn = (text: string): string[] => (text.match(QUOTED) ?? []).map((name) => name.slice(1, -1));
