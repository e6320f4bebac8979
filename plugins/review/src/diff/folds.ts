// Most of a changed file is functions that did not change. Leaving their bodies out makes a parse cost what the
// change costs. Indentation only proposes a fold: the parser has the last word, and no rule depends on one.
import type { Text } from './source.ts';

/** Lines from 0: the one that opens a function or test, and the first after its body. */
export type Fold = [head: number, end: number];

const TEST_CALL = /^\s*(await )?(\w+\.)?[xfp]?(it|test|specify)\w*[.(]/i;
const OPENS_FUNCTION = [
  /^\s*(pub\S* |export )?(async )?(def|func|fn|function) /,
  /^\s*(public|private|protected|static|void) [^=]*\(/,
  /^\s*(async )?(?!(describe|suite|context|Describe|Context|When|if|for|while|switch)\b)[#\w.]+\(/,
  /^\s*(export )?const .*=> \{/,
];
const OPENS_BODY = /[{:]\s*$/;

const depthOf = (line: string): number => line.search(/\S/);

/** The functions that are untouched here, and that the other side has word for word. */
export function foldsIn({ lines, changed }: Text, otherText: string): Fold[] {
  const folds: Fold[] = [];
  const isChanged = new Set(changed);
  let searchFrom = 0;
  for (let head = 0; head < lines.length; head++) {
    const opening = lines[head] ?? '';
    if (!OPENS_BODY.test(opening) || !OPENS_FUNCTION.some((pattern) => pattern.test(opening))) continue;
    const depth = depthOf(opening);
    let end = head + 1;
    while (end < lines.length && (depthOf(lines[end] ?? '') > depth || depthOf(lines[end] ?? '') < 0)) end++;
    const isClosed =
      opening.trimEnd().endsWith(':') || (depthOf(lines[end] ?? '') === depth && lines[end]?.charAt(depth) === '}');
    const body = lines.slice(head + 1, end);
    if (!isClosed || (!TEST_CALL.test(opening) && body.some((line) => TEST_CALL.test(line)))) continue;
    const isTouched = isChanged.has(head + 1) || body.some((_, at) => isChanged.has(head + at + 2));
    const at = isTouched ? -1 : otherText.indexOf(lines.slice(head, end + 1).join('\n'), searchFrom);
    if (at >= 0 && body.length > 0 && isBalanced(body.join())) {
      folds.push([head, end]);
      searchFrom = at;
    }
    // A function that stays open is read whole, with the functions in it.
    head = end - 1;
  }
  return folds;
}

function isBalanced(text: string): boolean {
  const count = (part: string): number => text.split(part).length - 1;
  return count('{') === count('}') && ['`', '"""', "'''"].every((quote) => count(quote) % 2 === 0);
}

/** What the parser is to read: everything but the folded bodies. */
export function rangesAround(folds: Fold[], lines: string[]) {
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const edges = [0, ...folds.flatMap(([head, end]) => [head + 1, end]), lines.length];
  return folds.concat([[0, 0]]).map((_, index) => {
    const [from = 0, to = 0] = edges.slice(index * 2, index * 2 + 2);
    return {
      startIndex: starts[from] ?? 0,
      endIndex: starts[to] ?? 0,
      startPosition: { row: from, column: 0 },
      endPosition: { row: to, column: 0 },
    };
  });
}
