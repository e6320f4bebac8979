// `graph view`: one HTML file that needs nothing else. The project's text is only ever data in it.
import { posix } from 'node:path';
import { textOf } from '@keelson/plugin-kit';
import { hubsOf, overviewOf } from '../exchange/communities.ts';
import { CONFIDENCES } from '../graph.ts';
import type { Store } from '../store/store.ts';
import { LISTS } from './lists.ts';
import { MAP } from './map.ts';
import { messages } from './messages.ts';
import { type Box, treemap } from './treemap.ts';

const WORLD: Box = [0, 0, 1200, 960];
const HUBS = 12;
/** Code gets most of the room, since tests and fixtures often outnumber it. */
const ROOM = { code: 1, other: 0.3 };
const DECIMALS = 1000;

const STYLE = `
:root { color-scheme: light dark; --back: #fff; --text: #1c2330; --dim: #586274; --line: #d5dae3; --group: #5862741a;
  --uses: #0b57d0; --used: #b3400b }
@media (prefers-color-scheme: dark) { :root { --back: #14171d; --text: #e7eaf0; --dim: #a2abbb; --line: #363c48;
  --group: #a2abbb1a; --uses: #8ab8ff; --used: #ffa675 } }
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: grid; grid-template: 100% / 340px minmax(0, 1fr); background: var(--back);
  color: var(--text); font: 14px/1.4 system-ui, sans-serif }
@media (max-width: 720px) { body { grid-template: 45% 55% / 100% } }
aside { padding: 14px; overflow: auto; border-right: 1px solid var(--line); overflow-wrap: anywhere }
h1 { font-size: 17px; margin: 0 } h2 { font-size: 14px; margin: 16px 0 4px }
p, small { color: var(--dim); margin: 4px 0 10px } .uses { color: var(--uses) } .usedBy { color: var(--used) }
input, select, button { font: inherit; color: inherit; background: var(--back); border: 1px solid var(--line);
  border-radius: 6px; padding: 5px 8px }
input { width: 100%; margin-bottom: 8px } button { cursor: pointer }
ul { list-style: none; margin: 0; padding: 0 } li { padding: 0 }
li button { width: 100%; border: 0; padding: 3px 6px; text-align: left; overflow-wrap: anywhere }
li button:hover { background: var(--group) } li small { display: block; margin: 0 }
i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 2px }
canvas { display: block; width: 100%; height: 100%; cursor: grab; touch-action: none }`;

function dataOf(name: string, store: Store) {
  const { files, edges, communities, communityOf } = overviewOf(store);
  const numbers = new Map(files.map((file, at) => [file, at]));
  const laidOut = (groupsOf: (file: string) => string[]) => {
    const leaves = files.map((file) => {
      const [, kind, language, words = 0] = store.sources.brief(file) ?? [];
      return {
        groups: groupsOf(file),
        weight: Math.sqrt(20 + words) * ROOM[kind === 'code' && language ? 'code' : 'other'],
      };
    });
    return treemap(leaves, WORLD);
  };
  const foldersOf = (file: string): string[] => file.split('/').slice(0, -1);
  const communityName = (file: string): string =>
    `${communities[communityOf.get(file) ?? 0]?.name} #${communityOf.get(file)}`;
  const words = {
    title: messages.title({ name }),
    summary: messages.summary({ files: files.length, edges: edges.length }),
    ...Object.fromEntries(PLAIN_WORDS.map((id) => [id, messages[id]()])),
  };
  return {
    words: Object.fromEntries(Object.entries(words).map(([id, text]) => [id, textOf(text)])),
    world: WORLD,
    files: files.map((file) => ({
      path: file,
      name: posix.basename(file),
      community: communityOf.get(file),
      symbols: store.sources.get(file)?.outline?.definitions.map((each) => [each.name, each.line]) ?? [],
    })),
    edges: edges.map(({ source, target, relation, confidence }) => [
      numbers.get(source),
      numbers.get(target),
      relation,
      CONFIDENCES.indexOf(confidence),
    ]),
    confidences: CONFIDENCES,
    communities: communities.map((each) => [each.name, each.files.length]),
    hubs: hubsOf(store, HUBS).map(({ file, label, users }) => [numbers.get(file), posix.basename(label), users]),
    layouts: {
      folders: laidOut(foldersOf),
      communities: laidOut((file) => [communityName(file), foldersOf(file).slice(-2).join('/')]),
    },
  };
}

const PLAIN_WORDS = [
  ...(['search', 'groupBy', 'folders', 'communities', 'whole', 'map', 'help'] as const),
  ...(['hubs', 'matches', 'noMatch', 'uses', 'usedBy', 'symbols'] as const),
];

export function pageOf(name: string, store: Store): string {
  const rounded = (_: string, value: unknown) =>
    typeof value === 'number' ? Math.round(value * DECIMALS) / DECIMALS : value;
  const data = JSON.stringify(dataOf(name, store), rounded).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Keelson</title>
<style>${STYLE}</style>
<aside>
<h1 data-word="title"></h1>
<p data-word="summary"></p>
<input type="search" id="search" autofocus>
<label><span data-word="groupBy"></span>
<select id="layout"><option value="folders" data-word="folders"></option><option value="communities" data-word="communities"></option></select>
</label>
<button id="whole" data-word="whole"></button>
<div id="lists" aria-live="polite"></div>
</aside>
<main><canvas role="img"></canvas></main>
<script type="application/json" id="data">${data}</script>
<script>${MAP}${LISTS}</script>
</html>
`;
}
