import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { newSightings, type Sighting } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { LISTED_PER_FILE, quoted, type Rule } from '../rule.ts';
import { lineOf } from '../syntax/nodes.ts';
import { COMMENTS } from '../syntax/terms.ts';

const messages = defineMessages('review.suppression_added', {
  added:
    '"{suppression}" hides what a checker found{count|| (# such in this file)}. Fix the cause, or say beside it why that cannot be done.',
});

const IN_COMMENT =
  /^(?:\/\/+|\/\*+|#)\s*(?:.*#\s*)?(@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable[\w-]*|tslint:disable|biome-ignore|deno-lint-ignore|(?:istanbul|[cv]8|node:coverage) (?:ignore|disable)|(?:(?:ruff|flake8): *)?noqa|(?:type|pyright|ty): *ignore|mypy: *(?:ignore-errors|disable)|pylint: *(?:disable|skip-file)|pragma: *no *cover|#?nosec|nolint|lint:(?:file-)?ignore|NOSONAR|NOPMD|CHECKSTYLE: ?OFF)/i;
const IN_CODE = /^(#!?\[(?:allow|expect)\(|@Suppress(?:FB)?Warnings)/;
const CLUE = /ignore|nocheck|expect|disable|noqa|skip-file|cover|nosec|nolint|NOSONAR|NOPMD|CHECKSTYLE|allow|Suppress/i;

export const suppressionAdded: Rule = {
  code: 'suppression_added',
  *check(diff) {
    const added = newSightings(diff, suppressionsIn);
    // Where suppressions are all there is, they are the fix.
    const written = diff.files.reduce((sum, { after }) => sum + (after.grammar ? after.changed.length : 0), 0);
    const isProductChanged = written > added.length * 2;
    for (const file of new Set(added.map((suppression) => suppression.file))) {
      const inFile = added.filter((suppression) => suppression.file === file);
      for (const { line, text, isNarrow } of inFile.slice(0, LISTED_PER_FILE)) {
        yield {
          file,
          line,
          severity: isNarrow && isProductChanged ? 'low' : 'medium',
          message: messages.added({ suppression: text, count: inFile.length }),
          subject: text,
        };
      }
    }
  },
};

/** It names its rule, and holds for one line. One in a test hides as little. */
const NARROW =
  /ignore\[\w|nosec G\d|(?:noqa|nolint): ?\w|disable-(?:next-)?line +[@\w]|biome-ignore lint\/|pylint: *disable=|^#\[(?:allow|expect)\((?!warnings|unused\))|@SuppressWarnings\("(?!all)/;

function suppressionsIn(source: Source): (Sighting & { isNarrow: boolean })[] {
  if (
    !source.grammar ||
    !source.changed.some((line) => CLUE.test(source.line(line)) && /\/[/*]|[#@]/.test(source.line(line)))
  )
    return [];
  return source
    .changedNodes([...COMMENTS, 'attribute_item', 'inner_attribute_item', 'annotation'], CLUE)
    .flatMap((node) => {
      const kind = (COMMENTS.includes(node.type) ? IN_COMMENT : IN_CODE)
        .exec(node.text.slice(0, 300))?.[1]
        ?.toLowerCase();
      // In a test this one is an assertion: it fails when the error goes away.
      const asserts = kind === '@ts-expect-error' && source.role === 'test';
      return kind && !asserts && !givesReason(node, source)
        ? {
            line: lineOf(node),
            kind,
            text: quoted(node.text),
            isNarrow: source.role === 'test' || NARROW.test(node.text),
          }
        : [];
    });
}

/** The directive and the names of its rules, with the marks that set a reason off from them. */
const DIRECTIVE =
  /^\W*[\w@:-]+(?: *:? *(?:ignore|disable\S*|no cover|next))?(?:[ =]*\[[^\]]*]|[ =:]*[\w@/-]*[-/\d][\w@/-]*,?)*/;

/** In words after the directive, or in a comment on the line above. */
function givesReason(node: Node, source: Source): boolean {
  const isSentence = (text: string): boolean =>
    (text.match(/(?<![\w/-])\p{L}{2,}(?![\w/-])|\p{Lo}{2}/gu) ?? []).length >= 2;
  const [line, above] = [source.line(lineOf(node)), source.line(lineOf(node) - 1).trim()];
  const beside = COMMENTS.includes(node.type)
    ? node.text.replace(DIRECTIVE, '')
    : (/(?:reason *=|\/\/)(.*)/.exec(line)?.[1] ?? '');
  const isNoteAbove =
    /^(\/\/(?![/!])|# )/.test(above) && !IN_COMMENT.test(above) && source.changedWithin(lineOf(node) - 1);
  const isSetOff = /\s(\/\/|--) +\p{L}{3}/u.test(node.text);
  return isSetOff || isSentence(beside.replace(/#.*(noqa|ignore|disable).*/, '')) || (isNoteAbove && isSentence(above));
}
