// How the commands' answers read.
import { type Text, textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import type { build } from './commands/build.ts';
import type { overview } from './commands/overview.ts';
import type { Answer, codesearch } from './commands/query.ts';
import type { explain, impact, path } from './commands/walk.ts';
import type { Confidence, GraphNode } from './graph.ts';
import { messages } from './messages.ts';
import { GRAPH_JSON } from './store/place.ts';

type OutputOf<Run extends (...args: never[]) => unknown> = Awaited<ReturnType<Run>>;

const ROWS_SHOWN = 30;

export const lines = (...parts: (Text | false | undefined)[]): string =>
  parts.flatMap((part) => (part ? [textOf(part)] : [])).join('\n');

export function listed(rows: string[]): string[] {
  const more = rows.length > ROWS_SHOWN ? [textOf(messages.more({ count: rows.length - ROWS_SHOWN }))] : [];
  return [...rows.slice(0, ROWS_SHOWN), ...more].map((row) => `  ${row}`);
}

const dim = (text: Text): string => paint('dim', textOf(text));
const doubt = (confidence: Confidence): string => (confidence === 'EXTRACTED' ? '' : dim(` ${confidence}`));
const anchor = ({ file, line, kind, label }: GraphNode): string =>
  kind === 'file' ? file : `${file && `${file}:${line} `}${label} ${dim(kind)}`;
const footer = ({ source, warnings = [] }: Pick<Answer, 'source' | 'warnings'>): Text[] =>
  source ? [messages.fromForeign({ file: source }), ...warnings] : warnings;

function namer(nodes: GraphNode[] = []): (id: string) => string {
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  return (id) => labels.get(id) ?? id;
}

export const built = ({ files, symbols, edges, read, skipped, warnings, graphJson }: OutputOf<typeof build>): string =>
  lines(
    messages.built({ files, symbols, edges, read }),
    skipped.length > 0 && messages.skipped({ count: skipped.length }),
    graphJson === 'foreign' && messages.foreignKept({ file: GRAPH_JSON }),
    graphJson === 'kept' && messages.exportKept({ file: GRAPH_JSON }),
    ...warnings,
  );

export function answered(answer: Answer): string {
  const { files, nodes } = answer;
  const rows = [...files, ''].flatMap((file) => {
    const own = nodes.filter((node) => node.file === file);
    return own.length > 0 ? own.map(anchor) : file || [];
  });
  return lines(...rows, rows.length === 0 && messages.noMatch(), ...footer(answer));
}

export const searched = ({ files, hits, more }: OutputOf<typeof codesearch>): string =>
  lines(
    ...(hits.length > 0 ? hits.map(({ file, line, text }) => `${paint('cyan', `${file}:${line}`)}: ${text}`) : files),
    files.length === 0 && messages.noMatch(),
    more && messages.moreHits(),
  );

export const impacted = ({ targets, dependants, sameFile, tests, docs, warnings }: OutputOf<typeof impact>): string =>
  targets.length === 0
    ? lines(messages.noTargets())
    : lines(
        messages.dependants({ count: dependants.length }),
        ...listed(
          dependants.map(
            ({ file, depth, confidence }) => `${file} ${dim(messages.steps({ depth }))}${doubt(confidence)}`,
          ),
        ),
        sameFile.length > 0 && messages.sameFile({ count: sameFile.length }),
        ...listed(sameFile),
        messages.tests({ count: tests.length }),
        ...listed(tests),
        docs.length > 0 && messages.linkedFrom({ count: docs.length }),
        ...listed(docs),
        ...warnings,
      );

export function walked(output: OutputOf<typeof path>): string {
  const [{ from, to, found, edges }, name] = [output, namer(output.nodes)];
  return lines(
    ...edges.map(
      ({ source, relation, target, confidence }) =>
        `${name(source)} ${paint('cyan', relation)} ${name(target)}${doubt(confidence)}`,
    ),
    edges.length === 0 && (found ? name(from) : messages.noPath({ from: name(from), to: name(to) })),
    ...footer(output),
  );
}

export function explained(output: OutputOf<typeof explain>): string {
  const [{ node, outgoing, incoming }, name] = [output, namer(output.nodes)];
  return lines(
    anchor(node),
    ...listed(outgoing.map(({ relation, target, confidence }) => `-> ${relation} ${name(target)}${doubt(confidence)}`)),
    ...listed(
      incoming.map(
        ({ relation, source, confidence }) =>
          `<- ${textOf(messages.pointsAtIt({ source: name(source), relation }))}${doubt(confidence)}`,
      ),
    ),
    ...footer(output),
  );
}

export const surveyed = ({ hubs, communities }: OutputOf<typeof overview>): string =>
  lines(
    messages.hubs(),
    ...hubs.map((hub) => `  ${anchor(hub)} ${dim(messages.hubUsers({ count: hub.users }))}`),
    messages.communities(),
    ...communities.map(({ name, size }) => `  ${name} ${dim(messages.fileCount({ count: size }))}`),
  );
