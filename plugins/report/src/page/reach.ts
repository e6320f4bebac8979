// The touched part of the code graph: what uses the changed files on the left, and what they use on the right.
import type { GraphPart } from '@keelson/contracts/graphify';
import { words } from '../story/messages.ts';
import type { Story } from '../story/story.ts';
import { type Content, html } from './html.ts';
import { aside, pathName, type Section, tag } from './parts.ts';

type Node = GraphPart['nodes'][number];

/** Each row is one unit high, and the style sheet says how high that is. The lines are drawn in the same units. */
const GAP = 100;

function columnsOf({ nodes, edges }: GraphPart): Node[][] {
  const changed = nodes.filter(
    (node) => node.changed && edges.some(({ source, target }) => source === node.file || target === node.file),
  );
  const rowOf = (file: string): number => changed.findIndex((node) => node.file === file);
  const linked = (own: 'source' | 'target', other: 'source' | 'target', from: Node[]): Node[] => {
    const placed = from.flatMap((node) => {
      const ends = edges
        .filter((edge) => edge[own] === node.file)
        .map((edge) => rowOf(edge[other]))
        .filter((at) => at >= 0);
      return ends.length > 0 ? { node, pull: ends.reduce((sum, at) => sum + at) / ends.length } : [];
    });
    // Near the files that it is joined to, so that few lines cross.
    return placed.sort((a, b) => a.pull - b.pull).map(({ node }) => node);
  };
  const others = nodes.filter((node) => !node.changed);
  return [linked('source', 'target', others), changed, linked('target', 'source', others)];
}

export function reach({ graph, files = [] }: Story): Section | undefined {
  const [users = [], changed = [], used = []] = graph ? columnsOf(graph) : [];
  if (!graph || users.length + used.length === 0) return undefined;
  const height = Math.max(users.length, changed.length, used.length);
  const middleOf = (column: Node[], file: string): number | undefined => {
    const at = column.findIndex((node) => node.file === file);
    return at < 0 ? undefined : (height - column.length) / 2 + at + 0.5;
  };
  const lines = (left: Node[], right: Node[]): Content => {
    if (left.length === 0 || right.length === 0) return false;
    const paths = graph.edges.map(({ source, target, confidence }) => {
      const [from, to] = [middleOf(left, source), middleOf(right, target)];
      const curve = `M0 ${from}C${GAP / 2} ${from} ${GAP / 2} ${to} ${GAP} ${to}`;
      return (
        from !== undefined &&
        to !== undefined &&
        html`<path d="${curve}"${confidence !== 'EXTRACTED' && html` class="inferred"`}/>`
      );
    });
    return html`<svg viewBox="0 0 ${GAP} ${height}" preserveAspectRatio="none" aria-hidden="true">${paths}</svg>`;
  };
  const item = ({ file, test, changed: isChanged }: Node): Content => {
    const name = isChanged
      ? html`<a href="#file-${files.findIndex(({ path }) => path === file)}">${pathName(file)}</a>`
      : pathName(file);
    return html`<li><span class="node${isChanged && ' changed'}" title="${file}">${name}${test && tag(words.test())}</span></li>`;
  };
  const column = (title: Content, nodes: Node[]): Content =>
    nodes.length > 0 && html`<div><h3>${title}</h3><ul>${nodes.map(item)}</ul></div>`;
  const body = [
    html`<div class="reach" style="--rows:${height}">${column(words.usedBy(), users)}${lines(users, changed)}${column(words.changed(), changed)}${lines(changed, used)}${column(words.uses(), used)}</div>`,
    aside([words.reachNote(), graph.omitted > 0 && [' ', words.omitted({ count: graph.omitted })]]),
  ];
  return { id: 'reach', title: words.reach(), body };
}
