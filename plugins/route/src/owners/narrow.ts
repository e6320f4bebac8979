// Three built-in owners are told to leave behaviour as it is.
// One shared word, such as "split" or "test", must not give them a feature.
import { DOCS_WRITER } from './execution.ts';
import type { Provider } from './providers.ts';

const RESTRUCTURES =
  /\b(?:refactor|renam|simplif|de-?dup|duplicat|extract|restructur|reorgani[sz]|clean(?:s|ing)? ?up|tidy|inlin)|\binto (?:\w+ ){0,2}(?:modules?|files?|functions?|helpers?|components?|classes|packages?)\b|重构|重命名|拆分|简化|リファクタ|리팩/i;
const TESTS =
  /\b(?:write|add|create|improve|increase|raise|need|more) (?:(?!with |and )\S+ ){0,3}(?:tests?|specs?|coverage)\b|^\W*(?:unit |integration )?(?:tests?|cover)\b|测试|テスト|테스트/i;
const CHANGES_BEHAVIOUR = /\b(?:fix|repair|implement|support|build)\b|修复|实现|新增/i;

/** False for such an owner when the task is not plainly of its trade. */
export function suitsTrade({ scope, name }: Provider, text: string, changesCode: boolean): boolean {
  if (scope !== 'builtin') return true;
  if (name === 'refactorer') return RESTRUCTURES.test(text) && !CHANGES_BEHAVIOUR.test(text);
  if (name === 'test-writer') return TESTS.test(text) && !CHANGES_BEHAVIOUR.test(text);
  return name !== DOCS_WRITER || !changesCode;
}
