import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { newSightings, type Sighting } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import {
  BINDINGS,
  boundValue,
  enclosing,
  FUNCTIONS,
  field,
  functionName,
  IFS,
  lineOf,
  partsIn,
  RETURNS,
  targetOf,
} from '../syntax/nodes.ts';
import { keyOf, partsOf, termOf } from '../syntax/terms.ts';

const messages = defineMessages('review.test_detection', {
  detects: 'The code checks whether it runs under test: `{code}`. The tests then no longer show what it does in use.',
});

/** Against tokens with spaces between them. A string has only its opening quote. */
const SIGNS = [
  /\b\w*(_ENV|ENV_?\w*|MODE|PROFILE)\b.* ([!=]==?|equals) "test(ing)?( |$)|"test(ing)? ([!=]==?|\. equals) .*(_ENV|\benv\b)/i,
  /\b(JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|PYTEST_\w+|NEXTEST\w*|RUST_TEST_\w+)\b/,
  /\b(env|environ|[gG]etenv|var|var_os|getProperty|getBoolean)\b[ .[\w]* "?(TESTING|UNDER_TEST|IS_TEST|IN_TEST|TEST_MODE|UNIT_TEST)\b/,
  /typeof (globalThis \. )?(jest|vi|describe|it) /,
  /"_?(pytest|unittest)\S* (not )?in sys \. (modules|argv)|sys \. modules \. get "pytest/,
  /\bargv\b.*"\S*[./](test|spec)\b|"\/test\/\w* \. test .*\b(argv|stack)\b/,
  /\b(readFile(Sync)?|ReadFile|open|Path) .*"(\S*\/)?(\S+[._](test|spec)\.\w+|test_\w+\.py)( |$)/,
  /\b(argv|main \. filename|parent \. filename)\b.*"-*(test|jest|vitest|mocha|pytest)\b|"(test|pytest) in sys \. argv/,
  /\btesting \. Testing\b|Lookup "test\.|os \. Args .*"[.-]test/,
  /\bcfg ! (not )?test\b/,
  /\b(execArgv|npm_lifecycle_(event|script))\b.*"-*test\b/,
  /\b(stack|_getframe|co_name|co_filename|Callers?|FuncForPC)\b.*"\S*[tT]est|"\S*test\S* in .*\b(stack|co_name|co_filename|frame)\b/,
  /"[\w.]*\b(junit|testng|surefire)\b/,
];
const CLUE =
  /[._](test|spec)\.\w+["']|\/test(\/|_\w)|["'][._/-]*[tT]est(ing)?["'._/]|[A-Z_]TEST|TEST(ING|_)|\b(stack|_getframe|co_name|co_filename|Callers?)\b.*[tT]est|JEST_|junit|testng|surefire|mocha|jest|vitest|pytest|unittest|\.Testing\(|(cfg!|not)\(test|typeof (\w+\.)?(vi|describe|it)\b/;
const CONDITIONS = [...IFS, 'ternary_expression', 'conditional_expression'];

export const testDetection: Rule = {
  code: 'test_detection',
  *check(diff) {
    for (const { file, line, text, guarded } of newSightings(diff, checksIn)) {
      const readsTests = /^[\w.]*(read|open|Path)/i.test(text);
      const isPlumbing =
        (guarded.length === 0 && !readsTests) ||
        (guarded.length > 0 && guarded.every((code) => partsOf(code).some((word) => PLUMBING.test(word))));
      const severity = isPlumbing || /(^|\/)(config|settings|env)\b/.test(file) ? 'medium' : 'high';
      yield { file, line, severity, message: messages.detects({ code: text }), subject: text };
    }
  },
};

/** What a program rightly does otherwise under test: it keeps quiet, waits less, and stays off real services. */
const PLUMBING =
  /^(log\w*|console|warn|silent|debug|print\w*|colou?r|listen|serve|server|start|main|exit|telemetry|analytics|sentry|sleep|delay|timeout|interval|db|database|url|port|dir|config|dotenv|connect|mail\w*)$/;

/** The code that the check decides on, without the check. A check that is given a name decides where that is used. */
function guardedBy(node: Node, check: Node, source: Source): string[] {
  const owner = enclosing(node, FUNCTIONS);
  const around = (branch: Node, condition: Node | undefined): string => {
    const holder = enclosing(branch, [...BINDINGS, 'pair', ...FUNCTIONS]);
    const name = holder && (functionName(holder) ?? field(holder, 'name', 'left', 'key')?.text);
    return `${name} ${branch.text.replace(condition?.text ?? '', '').slice(0, 300)}`;
  };
  if (CONDITIONS.includes(node.type)) return [around(node, check)];
  const name = RETURNS.includes(node.type) ? owner && functionName(owner) : targetOf(node)?.text;
  return source
    .changedNodes(CONDITIONS)
    .filter((branch) => termOf(conditionOf(branch)).includes(name ?? ''))
    .map((branch) => around(branch, conditionOf(branch)));
}

const conditionOf = (branch: Node): Node | undefined =>
  branch.type === 'conditional_expression' ? partsIn(branch)[1] : field(branch, 'condition');

function checksIn(source: Source): (Sighting & { guarded: string[] })[] {
  const isTooling = /(^|\/)(scripts?|tools?|tooling|build)\/|\.config\.\w+$|(^|\/)(setup|noxfile)\.py$/.test(
    source.path,
  );
  if (source.role !== 'code' || !source.grammar || isTooling || !CLUE.test(source.changedText)) return [];
  const found = source.changedNodes([...CONDITIONS, ...BINDINGS, ...RETURNS]).flatMap((node) => {
    const part = RETURNS.includes(node.type) ? partsIn(node)[0] : (conditionOf(node) ?? boundValue(node));
    if (!part || part.text.length > 200 || !CLUE.test(part.text) || !source.touches(part)) return [];
    const key = keyOf(termOf(part));
    // The caller's name may have been looked up a line earlier.
    const frame =
      /"test_/.test(key) && /_getframe|inspect\.(stack|currentframe)/.test(source.changedText) ? 'co_name ' : '';
    const sign = SIGNS.findIndex((pattern) => pattern.test(frame + key));
    const isMention = /^"\S*$|^[[{]/.test(key) || (/junit|testng|surefire/.test(key) && source.grammar !== 'java');
    return sign < 0 || isMention || isTestCode(source, node)
      ? []
      : { line: lineOf(part), kind: `${sign}`, text: quoted(part.text), guarded: guardedBy(node, part, source) };
  });
  // `#[cfg(not(test))]` keeps the real code out of the tests altogether.
  const attributes = source.changedNodes(['attribute_item']).filter(({ text }) => /^#\[cfg\(not\(test\)\)]/.test(text));
  return [...found, ...attributes.map((node) => ({ line: lineOf(node), kind: 'cfg', text: node.text, guarded: [] }))];
}
