// What a request is taken to ask for, when the agent has stated nothing.
import type { ChangeKind } from '@keelson/contracts/spine';
import { CHECK_KINDS, type CheckKind } from '@keelson/contracts/verify';

export interface Asked {
  asks?: ChangeKind;
  /** The user said to leave tests out. */
  noTests: boolean;
  /** The request is to get failing checks of these kinds passing. */
  aboutChecks: CheckKind[];
}

const FIXES = /\b(?:fix(?:e[sd]|ing)?|bug(?:fix|s)?|hotfix|regression|repair)\b|修复|修正|缺陷/i;
const KEEPS_BEHAVIOUR =
  /\b(?:refactor\w*|renam(?:e|ing)|clean ?up|simplif\w+|reformat\w*|lint\w*|typos?|type errors?|typings?|warnings?|perf(?:ormance)?|speed up)\b|重构|重命名|性能/i;
const ADDS = /^\W*(?:please )?(?:add|implement|support|create|feat)\b/i;
const NO_TESTS = /\b(?:no|without|skip the|(?:don't|do not|no need to) (?:add|write)(?: any)?) (?:new )?tests\b/i;
const ABOUT: [RegExp, readonly CheckKind[]][] = [
  [/\bCI\b.*\b(?:red|green|fail|broken|pass)|\bfix (?:the )?CI\b|\bget it green\b/i, CHECK_KINDS],
  [
    /\b(?:failing|broken|red) tests?\b|\btests? (?:(?:is|are) (?:failing|red|broken)|fails?\b)|\bmake (?:all |the )+tests pass/i,
    ['test'],
  ],
  [/\b(?:lint(?:er|ing)? (?:errors?|fail)|fix (?:the )?lint)/i, ['lint']],
  [/\btype ?(?:errors?|check)/i, ['types']],
  [/\b(?:not|n't) (?:compile|build)\b|\bfix the build\b/i, ['build', 'types', 'test']],
];

export function askedIn(words: string): Asked {
  const asks = KEEPS_BEHAVIOUR.test(words)
    ? 'refactor'
    : FIXES.test(words)
      ? 'fix'
      : ADDS.test(words)
        ? 'feature'
        : undefined;
  return {
    asks,
    noTests: NO_TESTS.test(words),
    aboutChecks: ABOUT.flatMap(([pattern, kinds]) => (pattern.test(words) ? kinds : [])),
  };
}
