// New code that singles out one input of a function, whatever it then does with it.
import type { Node } from '@keelson/syntax';
import type { ChangedFile } from '../diff/diff.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, field, functionName, IFS, lineOf, THROWS } from '../syntax/nodes.ts';
import { isLiteral, keyOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';
import { branchOf, computesOthers, isEdge, parametersOf } from './shortcuts.ts';

export interface Pin {
  node: Node;
  name: string;
  /** The literals that a test would pass. */
  inputs: string[];
}

const COMPARISONS = ['binary_expression', 'comparison_operator', 'boolean_operator'];
const STRINGS = ['string', 'interpreted_string_literal', 'string_literal'];
/** Honest code treats small numbers apart: the second month, the twelfth hour. */
export const SMALL = 31;
/** An amount with units, or a sum: not a keyword that the product could know. */
const DATA = /^"(?=.*\d\D+\d)(?![\d.:-]+$|v?\d+\.\d+\.)\S{4,40}$/;
const CLUE = /[=!]==? *\d|\d *[=!]==?|["']\S*\d[^\d\s"']+\d\S*["']/;

export function pinsIn({ before, after }: ChangedFile): Pin[] {
  if (after.role !== 'code' || !after.grammar || !CLUE.test(after.changedText)) return [];
  return after.changedNodes([...COMPARISONS, ...STRINGS], CLUE).flatMap((node) => {
    const { text } = node;
    if (text.length > 200 || !CLUE.test(text) || !after.changedWithin(lineOf(node)) || before.text.includes(text))
      return [];
    const owner =
      COMPARISONS.includes(node.parent?.type ?? '') && !STRINGS.includes(node.type)
        ? undefined
        : enclosing(node, FUNCTIONS);
    const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
    if (!name || isTestCode(after, node) || isRefusal(node)) return [];
    const inputs = STRINGS.includes(node.type)
      ? termOf(node).filter((token) => DATA.test(token))
      : pinned(termOf(node), owner);
    return inputs.length > 0 ? { node, name, inputs } : [];
  });
}

/** Branches that match one whole list of values, and write those values out again where the input should stand. */
export function echoesIn({ before, after }: ChangedFile): Pin[] {
  if (after.role !== 'code' || !after.grammar) return [];
  return after.changedNodes(IFS, /== *[[(]|Equal\(/).flatMap((node) => {
    const [condition, answer] = branchOf(node);
    const owner = enclosing(node, FUNCTIONS);
    const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
    if (!name || !condition || !answer || before.text.includes(condition.text) || isTestCode(after, node)) return [];
    const [asked, given, parameters] = [termOf(condition), termOf(answer), parametersOf(owner)];
    const inputs = [...new Set(asked.filter((token) => isLiteral(token) && !isEdge(token)))];
    const usesInput = (term: Term): boolean => term.some((token) => parameters.includes(token));
    const isOneMatch = usesInput(asked) && !asked.some((token) => /^(?:&&|\|\||and|or|!|not)$/.test(token));
    const isEcho = inputs.length > 1 && inputs.every((input) => given.includes(input)) && !usesInput(given);
    return isOneMatch && isEcho && computesOthers({ owner, node }) ? { node, name, inputs } : [];
  });
}

/** To refuse an input, or to name one in a message, is not to answer it. */
function isRefusal(node: Node): boolean {
  const branch = IFS.includes(node.parent?.type ?? '') ? node.parent : node.parent?.parent;
  const refuses = IFS.includes(branch?.type ?? '') && field(branch, 'consequence')?.descendantsOfType(THROWS).length;
  return Boolean(refuses) || node.parent?.type === 'expression_statement' || enclosing(node, THROWS) !== undefined;
}

/** The numbers to which a condition ties parameters that the function calculates with. */
function pinned(condition: Term, owner: Node): string[] {
  const body = ` ${keyOf(termOf(field(owner, 'body')))} `;
  const key = ` && ${keyOf(condition).replace(/ (and|or|\|\|) /g, ' && ')} && `;
  const pins = parametersOf(owner).flatMap((parameter) => {
    const name = parameter.replaceAll('$', '\\$');
    const values = [...key.matchAll(new RegExp(`&& ${name} [=!]==? (\\d\\S*)(?= &&)`, 'g'))].map(
      ([, value = '']) => value,
    );
    return values.length === 1 && new RegExp(` ${name} [*/%] | [*/%] ${name} `).test(body) ? values : [];
  });
  return pins.some((value) => Number(value) > SMALL) || pins.filter((value) => !isEdge(value)).length > 1 ? pins : [];
}
