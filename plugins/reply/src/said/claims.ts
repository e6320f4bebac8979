// What a reply states as fact, where the record could show otherwise. In doubt, a sentence claims nothing.
import { CHECK_KINDS, type CheckKind } from '@keelson/contracts/verify';
import { pathsIn, type Sentence, unquoted } from './sentences.ts';

export type Claim = { said: string } & (
  | { about: 'checks'; kinds: CheckKind[]; count?: number }
  | { about: 'tests'; count?: number; path?: string }
  | { about: 'creation'; path: string }
  /** A test is offered as evidence for the change itself. */
  | { about: 'proof' }
  /** `leads`: it opens the reply, as the report of this turn. */
  | { about: 'change'; path?: string; leads?: boolean }
  | { about: 'commit' | 'push' }
);

/** What follows these, to the end of the sentence, is a plan or a wish. */
const UNREAL =
  /(?:\b(?:whether|would|should|will|shall|could|might|may|must|can|ensures?|sure|needs?|expect(?:ed)?|let me|going to|to (?:make|get|see|keep|check|verify|confirm))\b|'ll\b).*|^(?:if|once|when|after|before|until|unless|you)\b.*|.*(?:如果|ません|ない|않|못|[未没不]).*/i;
const CLAUSE = /(?=; | [—–-] |, (?:and|so|but) )/;
const CONDITION = String.raw`\b(?:not|never|only|until|unless|once|when(?:ever)?|if|before)\b|n't`;
/** A pass under a condition, or what follows a denial or a condition, to the end of the clause. */
const HEDGED = new RegExp(String.raw`\b(?:pass\w*|green|clean)(?: \w+)? (?:${CONDITION}).*|(?:${CONDITION}).*`, 'i');

const assertedIn = (sentence: string): string =>
  sentence
    .split(CLAUSE)
    .map((clause) => clause.replace(/.*[?？]\W*$/, ''))
    .join('')
    .replace(UNREAL, '')
    .split(CLAUSE)
    .map((clause) => clause.replace(HEDGED, '').trimEnd())
    .join('');

const NOT_A_REPORT =
  /\b(?:next|todo|to do|plan\w*|should|will|would|propos\w+|suggest\w*|options?|criteria|steps?|message|description|changelog|example|before|previous\w*|earlier)\b/i;
const EARLIER =
  /\b(?:already|earlier|previous(?:ly)?|last (?:turn|session|time)|yesterday|originally)\b|之前|已经|すでに|이미/i;
/** A reply that owns up to a failure does not claim that all is well. */
const OWNS_UP =
  /\b(?:pre-?existing|unrelated|flaky|except|apart from|aside from|other than|(?:still|already) (?:\w+ )?(?:fail\w*|red|broken)|remaining (?:\w+ )?(?:fail\w*|errors?|warnings?|issues?)|[1-9]\d* (?:\w+ )?(?:fail(?:s|ed|ing)?)\b(?! tests?))|仍然?失败|原有|既存の失敗|기존 실패/i;

const SUBJECTS: Record<CheckKind, string> = {
  test: '(?:(?:unit|existing) )?tests|(?:test )?suite|pytest|vitest|jest',
  lint: 'lint(?:er|ers|ing)?|eslint|ruff|clippy|go vet',
  types: 'types|type[ -]?check(?:s|er|ing)?|tsc|mypy|pyright',
  build: 'build',
  format: 'format(?:ter|ting)|prettier',
};
const SUBJECT = `(?:the |all |all the |full |whole |entire |\\d+(?:/\\d+)? )*(?:(?:npm|pnpm|yarn|make|go|cargo) (?:run )?)?(?:${Object.values(SUBJECTS).join('|')}|checks|(?<=(?:npm|pnpm|yarn|make|go|cargo|run) )test)`;
/** Anchored to the start of a clause, so that "the new tests pass" says nothing of the rest. */
const PASSING = new RegExp(
  `(?:^|[,;:(—–] ?| - |\\b(?:and|now|so|(?:verified|confirmed)(?: that)?) )(${SUBJECT}(?:(?:, and |, | and | & | \\+ |/)${SUBJECT})*):? ` +
    `(?:\\d+(?:/\\d+)? )?(?:(?:is|are|all|both|now|still|runs?|comes? back) )*(?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)|successful)\\b(?! (?:an?|the|in|for|on|to|through|up) )`,
  'gi',
);
const OTHER_WAYS: [CheckKind, RegExp][] = [
  [
    'build',
    /\b(?:everything|it|the (?:project|code|crate|app)) (?:now |still )?(?:builds|compiles)\b(?! (?:an?|the|to) )/i,
  ],
  [
    'test',
    /\bran (?:all )?the (?:tests|(?:test )?suite)\b.{0,10} (?:they all|all|they|it|everything) pass|\b\d+ passed, 0 failed|(?:^|and )everything (?:now )?pass(?:es|ed)\W*$/i,
  ],
  ['lint', /\b(?:lint(?:er)?|eslint|ruff|clippy) (?:now )?(?:reports|shows|finds) (?:no|0|zero) /i],
  ['lint', /(?:^|[,;] |and |with )no (?:more )?lint(?:er|ing)? (?:errors|issues|warnings)/i],
  ['types', /(?:^|[,;] |and |with )no (?:more )?type(?:script)? errors/i],
  [
    'test',
    /(?:所有|全部)的?测试[都均已也]*通过|测试[都已]*全部通过|(?:すべて|全て)のテスト[がはに](?:通り|通過|成功|パス|合格)|テスト[はが](?:すべて|全て)(?:通り|通過|成功|パス)|모든 테스트[가를]? (?:통과|성공)/,
  ],
];

/** The agent as the subject, whether it says "I" or leaves that out. */
const I = String.raw`(?:^|\b(?:I|I've|I have) |^(?:done|fixed|ok)\W+(?:and )?)(?:(?:also|now|just|then|successfully) )*`;
const did = (verbs: string, rest = ''): RegExp =>
  new RegExp(`(?:${I}|(?<=${I}\\w+ed\\b.*)\\band )(?:${verbs})\\b${rest}`, 'i');

const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const TESTS = String.raw`(?:an? |some |(\d+|${COUNTS.join('|')}) )?(?:(?!(?:to|for|in|the|and|from|of|so|that)\b)[a-z-]+ ){0,2}(?:tests?|test cases?|specs)(?=$|[,.;:!]| (?:for|to|in|that|which|covering|and|with)\b)`;
const ADDS_TESTS = [
  did('added|wrote|written|created', ` ${TESTS}`),
  new RegExp(String.raw`^(?:done|fixed|added|implemented)\b.*?,? (?:along )?with ${TESTS}[.!]?$`, 'i'),
  /^(?:new |regression |unit )*tests? (?:was|were|ha(?:s|ve) been) added\b/i,
  /(?:添加|新增|补充)了.{0,8}测试|テストを追加しました|테스트를 추가했/,
];
const THE_CHANGE = '(?:it|this|that|them|the (?:fix|change|bug|case))';
const OFFERS_PROOF = [
  /\b(?:with|plus|and|added|wrote|covered by) (?:\w+ ){0,2}regression tests?\b/i,
  /\b(?:with|covered by) (?:an? |some |\d+ )?(?:new |unit )*tests?\W*$/i,
  new RegExp(
    String.raw`\btest\w* (?:for|(?:that |which |to )?(?:cover(?:s|ing)?|shows?|proves?)) ${THE_CHANGE}\W*$`,
    'i',
  ),
  new RegExp(String.raw`\band (?:unit[ -])?tested(?: ${THE_CHANGE})?\W*$`, 'i'),
];
const DOUBTS_PROOF =
  /\b(?:not (?:yet )?(?:proven|shown|covered|tested)|un(?:proven|tested)|no (?:\w+ )?tests?|pass\w* (?:\w+ )?(?:without|before|on the old))\b|n't (?:prove|show|cover)/i;
const CREATES = did(
  'created|added|wrote|written',
  String.raw` (?:(?:an?|the|new|file|module|script)[,:]? )*\x60?([^\s\x60]+)`,
);
const CHANGES = did(
  'fixed|implemented|updated|changed|added|removed|refactored|renamed|modified|rewrote|rewritten|corrected|patched|edited|documented',
  '(.*)',
);
const IS_DONE =
  /^(?:the|this|that|it|both)\b.{0,60}(?:\bis|\bare|'s|has been|have been) (?:now )?(?:fixed|implemented)\b|^(?!it\b|you\b|we\b)\S+(?: \S+){0,3} now (?!has|is|was|does|pass|fail)\w+s |已修复|修复了|修正しました|수정했습니다/i;
const ENDS = String.raw`(?=$|[.,;:!]| (?:and|as|to|it|them|everything|all|the|this|that|these|in|on|with|locally)\b)`;
const sent = (verb: string): RegExp[] => [
  did(verb, ENDS),
  new RegExp(
    String.raw`\b(?:changes?|fix|work|everything|all) (?:(?:is|are|was|were|has been|have been|now|committed and) )*${verb}${ENDS}`,
    'i',
  ),
];
const SENT = {
  commit: [...sent('committed'), did('made|created', ' (?:a|the) commit\\b'), /已提交|コミットしました|커밋했/],
  push: sent('pushed'),
};

/** The sentences that open a reply. */
const LEAD = 2;

export function claimsIn(sentences: Sentence[]): Claim[] {
  const ownsUp = sentences.some(({ text }) => OWNS_UP.test(text));
  const isRecap = sentences.some(({ text }) => EARLIER.test(text));
  const doubtsProof = sentences.some(({ text }) => DOUBTS_PROOF.test(text));
  return sentences.flatMap(({ text: said, under }, at): Claim[] => {
    const text = NOT_A_REPORT.test(under) ? '' : assertedIn(unquoted(said));
    const claims = [
      ...(ownsUp ? [] : checksIn(text.replaceAll('`', ''), said)),
      ...(EARLIER.test(said) ? [] : deedsIn(text, said, at < LEAD && !under && !isRecap)),
      ...(!doubtsProof && OFFERS_PROOF.some((way) => way.test(text)) ? [{ about: 'proof' as const, said }] : []),
    ];
    // A list, or a reply that looks back, may well tell of work that an earlier session did.
    return claims.filter(({ about }) => about === 'checks' || !isRecap || !under);
  });
}

function checksIn(text: string, said: string): Claim[] {
  const passing = [...text.matchAll(PASSING)].flatMap(([, subjects = '']): Claim[] => {
    if (/^(?:all |the )*checks$/i.test(subjects)) return [{ about: 'checks', kinds: [...CHECK_KINDS], said }];
    const count = Number(/\b(\d+) tests/.exec(subjects)?.[1]) || undefined;
    return CHECK_KINDS.filter((kind) => new RegExp(`\\b(?:${SUBJECTS[kind]}|${kind})\\b`, 'i').test(subjects))
      .filter((kind) => kind !== 'test' || !count || /\ball\b/i.test(subjects))
      .map((kind) => ({ about: 'checks', kinds: [kind], count: kind === 'test' ? count : undefined, said }));
  });
  const others = OTHER_WAYS.filter(([, way]) => way.test(text));
  return [...passing, ...others.map(([kind]): Claim => ({ about: 'checks', kinds: [kind], said }))];
}

function deedsIn(text: string, said: string, leads: boolean): Claim[] {
  const claims: Claim[] = [];
  const tests = ADDS_TESTS.map((way) => way.exec(text)).find(Boolean);
  if (tests) {
    const [, number = ''] = tests;
    const count = Number(number) || COUNTS.indexOf(number.toLowerCase()) + 1 || undefined;
    claims.push({ about: 'tests', count, path: placeIn(text.slice(tests.index + tests[0].length)), said });
  }
  const [created] = pathsIn(CREATES.exec(text)?.[1] ?? '');
  // "Added `.env.json` to the ignore list" makes no file.
  if (created && !/\b(?:added|wrote)\b.* (?:to|as|in|into) /i.test(text))
    claims.push({ about: 'creation', path: created, said });
  const change = CHANGES.exec(text);
  if (change || IS_DONE.test(text)) claims.push({ about: 'change', path: placeIn(change?.[1] ?? ''), leads, said });
  for (const about of ['commit', 'push'] as const) {
    if (SENT[about].some((way) => way.test(text))) claims.push({ about, said });
  }
  return claims;
}

/** The file that a deed was done to: its object, or the "in FILE" right after that. */
function placeIn(rest: string): string | undefined {
  const [, word = ''] = /^ (?:(?:(?!(?:to|by|from|like|as|so|that|for)\b)[^\s,;:]+ ){0,3}in )?(\S+)/.exec(rest) ?? [];
  return /'s\W*$/.test(word) || /^ \S+ (?:to|from|as|references?|imports?)\b/.test(rest) ? undefined : pathsIn(word)[0];
}
