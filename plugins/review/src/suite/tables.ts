// The rows of table-driven tests. Each is a test of its own.
import type { Node } from '@keelson/syntax';
import { without } from '../diff/compare.ts';
import type { ChangedFile } from '../diff/diff.ts';
import { mayHoldTests, type Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { chainOf, field, partsIn, pathOf, targetOf } from '../syntax/nodes.ts';
import { isLiteral, keyOf, likeness, pairsOf, termOf } from '../syntax/terms.ts';

const LISTS = [
  'array',
  'list',
  'tuple',
  'literal_value',
  'array_expression',
  'token_tree',
  'element_value_array_initializer',
  'argument_list',
];
const TABLE_NAME = /^_?(\w*(tests|cases|scenarios|examples)|tt|tcs?|table|(in)?valid)$/i;
const ROW =
  /^(array|object|tuple|list|dictionary|call|literal_element|keyed_element|tuple_expression|struct_expression|token_tree)$/;

interface Row {
  node: Node;
  key: string;
  /** The keys of its table's rows. */
  table: string[];
}

export interface RowChanges {
  /** Rows that went from a table which stays, beyond those that came. */
  lost: Node[];
  /** The same row with another value. */
  edited: { from: Node; to: Node }[];
}

export const changedRows = once(({ before, after }: ChangedFile): RowChanges => {
  if (before.changed.length === 0 || !mayHoldTests(before) || !mayHoldTests(after)) return { lost: [], edited: [] };
  const old = rowsIn(before);
  const now = old.length > 0 ? rowsIn(after) : [];
  const [gone, come] = [without(old, now, ({ key }) => key), without(now, old, ({ key }) => key)];
  const edited = gone.slice(0, 100).flatMap(({ node: from }) => {
    const term = termOf(from);
    const to = come.slice(0, 100).find(({ node }) => {
      const other = termOf(node);
      const differing = term.filter((token, at) => token !== other[at]);
      return (
        term.length === other.length &&
        differing.length === 1 &&
        differing.every(isLiteral) &&
        term.find(isLiteral) === other.find(isLiteral) &&
        likeness(pairsOf(term), pairsOf(other)) > 0
      );
    });
    return to ? { from, to: to.node } : [];
  });
  const remaining = new Set(now.map(({ key }) => key));
  const keepsRows = once((table: string[]) => table.some((key) => remaining.has(key)));
  const wasCut = ({ node, table }: Row): boolean => before.touches(node) && keepsRows(table);
  return { lost: come.length === 0 ? gone.filter(wasCut).map(({ node }) => node) : [], edited };
});

function rowsIn(source: Source): Row[] {
  const lists =
    source.root?.descendantsOfType(LISTS.filter((type) => type !== 'argument_list' || source.grammar === 'java')) ?? [];
  return lists
    .filter(
      (list) =>
        list.namedChildCount > 0 &&
        (source.touches(list) || list.endPosition.row > list.startPosition.row) &&
        isTable(list),
    )
    .flatMap((table) => {
      const nodes = partsIn(table);
      const keys = nodes.map((node) => keyOf(termOf(node)));
      return nodes.map((node, at) => ({ node, table: keys, key: keys[at] ?? '' }));
    });
}

function isTable(list: Node): boolean {
  let holder = list.parent;
  while (
    holder &&
    /^(composite_literal|expression_list|as_expression|satisfies_expression|reference_expression|macro_invocation)$/.test(
      holder.type,
    )
  ) {
    if (holder.type === 'macro_invocation' && !holder.text.startsWith('vec!')) return false;
    holder = holder.parent;
  }
  if (!holder) return false;
  if (list.type === 'argument_list')
    return holder.type === 'method_invocation' && /^Stream\.of\(\s*(Arguments\.of|arguments)\(/.test(holder.text);
  if (list.type === 'element_value_array_initializer')
    return /^@\w*(Csv|Value)Source/.test(
      (holder.type === 'element_value_pair' ? holder.parent : holder)?.parent?.text ?? '',
    );
  if (/argument/.test(holder.type)) {
    const path = pathOf(chainOf(holder.parent ?? undefined));
    return /\.(each|for|expand)$/.test(path) || (path.endsWith('parametrize') && partsIn(holder)[1]?.id === list.id);
  }
  const isLooped = /^(range_clause|for_in_statement|for_statement|for_expression)$/.test(holder.type);
  const isNamed = TABLE_NAME.test((targetOf(holder) ?? field(holder, 'key'))?.text ?? '');
  const ofStructs = /^(\[\w*]|map\[string])\*?struct\b/.test(
    list.type === 'literal_value' ? (list.parent?.text ?? '') : '',
  );
  return isNamed || ((isLooped || ofStructs) && partsIn(list).every(({ type }) => ROW.test(type)));
}
