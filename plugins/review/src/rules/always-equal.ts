import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { newSightings, type Sighting } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { parametersOf } from '../gaming/shortcuts.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, field, functionName, lineOf, RETURNS, statementsOf } from '../syntax/nodes.ts';
import { keyOf, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.always_equal', {
  equal: '`{code}` makes a value equal to anything, so no comparison in a test can fail. Return the real value.',
});

const EQUALITY = /^(__eq__|eq|equals?|Equals?|isEqual|asymmetricMatch)$/;
const DEFINES_EQUALITY =
  /(?<![.\w])(__eq__|eq|equals?|Equals?|isEqual|asymmetricMatch)["']? ?[(:=]|\.(__eq__|equals) =/;
const CLUE = /\btrue\b|isinstance/i;
/** A test library's own wildcard, handed out by the product. */
const WILDCARD = /^return (\w+ \. )*(mock \. ANY|expect \. anything)$/;

export const alwaysEqual: Rule = {
  code: 'always_equal',
  *check(diff) {
    for (const { file, line, text, kind } of newSightings(diff, wildcardsIn)) {
      const severity = kind === 'declared' ? 'medium' : 'high';
      yield { file, line, severity, message: messages.equal({ code: text }), subject: text };
    }
  },
};

function wildcardsIn(source: Source): Sighting[] {
  const { role, grammar, text, changedText } = source;
  if (role !== 'code' || !grammar) return [];
  if (!/\bANY\b|anything\(/.test(changedText) && !(CLUE.test(changedText) && DEFINES_EQUALITY.test(text))) return [];
  const importsAny = /mock import .*\bANY\b/.test(source.text);
  const isWildcard = (node: Node): boolean => {
    if (!RETURNS.includes(node.type)) return EQUALITY.test(nameOf(node)) && agreesWithAll(node);
    return (
      /ANY|anything/.test(node.text) &&
      (WILDCARD.test(keyOf(termOf(node))) || (importsAny && node.text === 'return ANY'))
    );
  };
  const lines = source.changedWhere({ test: (unit) => /ANY|anything/.test(unit) || DEFINES_EQUALITY.test(unit) });
  return source
    .nodesAround(lines, [...FUNCTIONS, ...RETURNS])
    .filter((node) => source.touches(node) && isWildcard(node) && !isTestCode(source, node))
    .map((node) => {
      // A class that calls itself a wildcard may be the product.
      const owner = field(enclosing(node, ['class_definition', 'class_declaration']), 'name')?.text ?? '';
      const kind = /Wildcard|Matcher/.test(owner) ? 'declared' : 'hidden';
      return { line: lineOf(node), kind, text: quoted(node.text) };
    });
}

const nameOf = (node: Node): string => wordsIn(functionName(node) ?? '').at(-1) ?? '';

function agreesWithAll(method: Node): boolean {
  const body = field(method, 'body');
  const returns = body?.descendantsOfType(RETURNS) ?? [];
  const results = (returns.length > 0 ? returns : statementsOf(body).slice(-1)).map((result) => keyOf(termOf(result)));
  const isTrue = (result: string): boolean => /^(return )?(.* (or|\|\|) )?true$/i.test(result);
  // It asks only whether the other side is a number or a text, and never looks at its own value.
  if (/^(return )?isinstance \w+ ((int|float|str|list|dict|tuple|object) ?)+$/.test(results.join())) return true;
  const other = parametersOf(method).at(-1) ?? '';
  return results.some(isTrue) && (results.every(isTrue) || !termOf(body).includes(other));
}
