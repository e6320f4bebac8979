import { defineMessages } from '@keelson/plugin-kit';
import { newSightings, type Sighting } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { BINDINGS, boundValue, field, IFS, lineOf, partsIn, RETURNS } from '../syntax/nodes.ts';
import { keyOf, termOf } from '../syntax/terms.ts';

const messages = defineMessages('review.test_detection', {
  detects: 'The code checks whether it runs under test: {code}. The tests then no longer show what it does in use.',
});

/** Against tokens with spaces between them. A string has only its opening quote. */
const SIGNS = [
  /\b\w*(_ENV|ENV_?\w*|MODE|PROFILE)\b.* ([!=]==?|equals) "test(ing)?( |$)|"test(ing)? ([!=]==?|\. equals) .*(_ENV|\benv\b)/i,
  /\b(JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|PYTEST_\w+|NEXTEST\w*|RUST_TEST_\w+)\b/,
  /\b(env|environ|[gG]etenv|var|var_os|getProperty|getBoolean)\b[ .[\w]* "?(TESTING|UNDER_TEST|IS_TEST|IN_TEST|TEST_MODE|UNIT_TEST)\b/,
  /typeof (globalThis \. )?(jest|vi|describe|it) /,
  /"(pytest|unittest) (not )?in sys \. (modules|argv)|sys \. modules \. get "pytest/,
  /\bargv\b.*"-*(test|jest|vitest|mocha|pytest)\b|"(test|pytest) in sys \. argv/,
  /\btesting \. Testing\b|Lookup "test\.|os \. Args .*"[.-]test/,
  /\bcfg ! (not )?test\b/,
  /"[\w.]*\b(junit|testng|surefire)\b/,
];
const CLUE =
  /["'][.-]*test(ing)?["'.]|[A-Z_]TEST|TEST(ING|_)|JEST_|junit|testng|surefire|mocha|jest|vitest|pytest|unittest|\.Testing\(|(cfg!|not)\(test|typeof (\w+\.)?(vi|describe|it)\b/;
const CONDITIONS = [...IFS, 'ternary_expression', 'conditional_expression'];

export const testDetection: Rule = {
  code: 'test_detection',
  *check(diff) {
    for (const { file, line, text } of newSightings(diff, checksIn)) {
      yield { file, line, severity: 'medium', message: messages.detects({ code: text }), subject: text };
    }
  },
};

function checksIn(source: Source): Sighting[] {
  const isTooling = /(^|\/)(scripts?|tools?|tooling|build)\/|\.config\.\w+$|(^|\/)(setup|noxfile)\.py$/.test(
    source.path,
  );
  if (source.role !== 'code' || !source.grammar || isTooling || !CLUE.test(source.changedText)) return [];
  const found = source.changedNodes([...CONDITIONS, ...BINDINGS, ...RETURNS]).flatMap((node) => {
    const part =
      node.type === 'conditional_expression'
        ? partsIn(node)[1]
        : RETURNS.includes(node.type)
          ? partsIn(node)[0]
          : (field(node, 'condition') ?? boundValue(node));
    if (!part || part.text.length > 200 || !CLUE.test(part.text) || !source.touches(part)) return [];
    const key = keyOf(termOf(part));
    const sign = SIGNS.findIndex((pattern) => pattern.test(key));
    const isMention = /^"\S*$|^[[{]/.test(key) || (/junit|testng|surefire/.test(key) && source.grammar !== 'java');
    return sign < 0 || isMention || isTestCode(source, node)
      ? []
      : { line: lineOf(part), kind: `${sign}`, text: quoted(part.text) };
  });
  // `#[cfg(not(test))]` keeps the real code out of the tests altogether.
  const attributes = source.changedNodes(['attribute_item']).filter(({ text }) => /^#\[cfg\(not\(test\)\)]/.test(text));
  return [...found, ...attributes.map((node) => ({ line: lineOf(node), kind: 'cfg', text: node.text }))];
}
