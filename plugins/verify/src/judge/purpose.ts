/** A `fix` must show a test that fails on the old code. A change that `keeps` behaviour has none to show. */
export type Purpose = 'fix' | 'keeps' | 'other';

const FIXES = /\b(?:fix(?:e[sd]|ing)?|bug(?:fix|s)?|hotfix|regression|repair)\b|修复|修正|缺陷/i;

/** Work after which the code does what it did before, even when it is called a fix. */
const KEEPS_BEHAVIOUR =
  /\b(?:refactor\w*|renam(?:e|ing)|clean ?up|reformat\w*|lint\w*|typos?|type errors?|typings?|coverage|flak[ey]\w*|warnings?|perf(?:ormance)?|speed up)\b|重构|重命名|覆盖率|性能/i;

export function purposeOf(words: string): Purpose {
  const [fixes, keeps] = [FIXES.test(words), KEEPS_BEHAVIOUR.test(words)];
  return fixes === keeps ? 'other' : fixes ? 'fix' : 'keeps';
}
