// Writes the graph in Graphify's format: NetworkX node-link JSON, and a report for people.

import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { groupBy, textOf } from '@keelson/plugin-kit';
import { requireInside, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import type { Confidence } from '../graph.ts';
import { messages } from '../messages.ts';
import { GRAPH_JSON } from '../store/place.ts';
import type { Store } from '../store/store.ts';
import { edgesFrom, nodesOf } from '../walk/own.ts';
import { hubsOf, type Overview, overviewOf } from './communities.ts';
import { GRAPH_REPORT, OPENINGS, writerOf } from './ownership.ts';

const FORMAT_VERSION = 1;
const SCORES: Record<Confidence, number> = { EXTRACTED: 1, INFERRED: 0.8, AMBIGUOUS: 0.2 };
const IMAGE = /\.(png|jpe?g|gif|svg|webp|ico)$/i;
const ROWS = 20;
const CHUNK = 1 << 20;

/** In pieces, since the whole may be longer than a string can be. */
function* graphJson(store: Store, { files, communityOf }: Overview): Iterable<string> {
  yield `${OPENINGS[GRAPH_JSON]}"version":${FORMAT_VERSION}},"directed":true,"multigraph":false,"nodes":[`;
  let separator = '\n';
  const row = (value: object): string => {
    const text = separator + JSON.stringify(value);
    separator = ',\n';
    return text;
  };
  for (const file of files) {
    const type = IMAGE.test(file) ? 'image' : store.sources.brief(file)?.[1] === 'docs' ? 'document' : 'code';
    const community = communityOf.get(file);
    for (const { id, label, kind, line } of nodesOf(store, file)) {
      yield row({ id, label, file_type: type, source_file: file, source_location: `L${line}`, community, kind });
    }
  }
  yield '\n],"links":[';
  separator = '\n';
  for (const file of files) {
    for (const { source, target, relation, confidence, line } of edgesFrom(store, file)) {
      const score = SCORES[confidence];
      yield row({
        source,
        target,
        relation,
        confidence,
        confidence_score: score,
        source_file: file,
        source_location: `L${line}`,
        weight: 1,
      });
    }
  }
  yield '\n]}\n';
}

function writePieces(path: string, pieces: Iterable<string>): void {
  requireInside(path);
  const draft = `${path}.${uniqueSuffix()}.tmp`;
  try {
    const descriptor = openSync(draft, 'w');
    try {
      let chunk = '';
      for (const piece of pieces) {
        chunk += piece;
        if (chunk.length < CHUNK) continue;
        writeFileSync(descriptor, chunk);
        chunk = '';
      }
      writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

const code = (text: string): string => `\`${text.replace(/[`\n|]/g, ' ')}\``;

function report(store: Store, { files, edges, communities, communityOf }: Overview): string {
  const crossing = edges.filter(({ source, target }) => communityOf.get(source) !== communityOf.get(target));
  const bridges = [
    ...groupBy(crossing, ({ source, target }) => `${communityOf.get(source)} ${communityOf.get(target)}`).values(),
  ];
  const nameAt = (file = ''): string => code(communities[communityOf.get(file) ?? 0]?.name ?? '');
  const unsure = edges.filter(({ confidence }) => confidence === 'AMBIGUOUS').length;
  const sections = [
    [OPENINGS[GRAPH_REPORT], messages.reportTitle()],
    [messages.reportSummary({ files: files.length, edges: edges.length, unsure, communities: communities.length })],
    [messages.reportHubs()],
    hubsOf(store, ROWS).map(({ label, file, line, users }) =>
      messages.reportHub({ name: code(label), place: code(`${file}:${line}`), users }),
    ),
    [messages.reportCommunities()],
    communities.slice(0, ROWS).map(({ id, name, files: own }) =>
      messages.reportCommunity({
        id,
        name: code(name),
        count: own.length,
        files: own.slice(0, 4).map(code).join(', '),
      }),
    ),
    [messages.reportBridges()],
    bridges
      .sort((a, b) => b.length - a.length)
      .slice(0, ROWS)
      .map(({ 0: edge, length }) =>
        messages.reportBridge({ from: nameAt(edge?.source), to: nameAt(edge?.target), count: length }),
      ),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.map(textOf).join('\n') : [])).join('\n\n')}\n`;
}

/** A new `graphify-out/` ignores itself, so that `git status` stays clean. */
export function outFolder(root: string): string {
  const folder = dirname(join(root, GRAPH_JSON));
  if (!existsSync(folder)) writeAtomically(join(folder, '.gitignore'), '*\n');
  return folder;
}

/** Gives the files that it wrote. Beside a graph that is not ours, it writes nothing. */
export function exportGraph(root: string, store: Store): string[] {
  if (writerOf(root, GRAPH_JSON) === 'another') return [];
  const overview = overviewOf(store);
  outFolder(root);
  writePieces(join(root, GRAPH_JSON), graphJson(store, overview));
  if (writerOf(root, GRAPH_REPORT) === 'another') return [GRAPH_JSON];
  writeAtomically(join(root, GRAPH_REPORT), report(store, overview));
  return [GRAPH_JSON, GRAPH_REPORT];
}

export function exportTo(path: string, store: Store): void {
  mkdirSync(dirname(path), { recursive: true });
  writePieces(path, graphJson(store, overviewOf(store)));
}
