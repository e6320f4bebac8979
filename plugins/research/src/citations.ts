// Matches what the agent cites with what it was seen to read.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import type { Context, RunView } from '@keelson/plugin-kit';
import { urlOf } from './address.ts';
import { analysed, pageAt, type Source, sourcesShown, stateShown } from './commands.ts';
import { fileName, MCP_SEARCH } from './observe.ts';
import type { Options } from './options.ts';
import type { Citation } from './packets.ts';
import { type Known, knownIn, type Reading } from './records.ts';

/** All that a judgement of evidence depends on. */
export interface Desk extends Pick<Context<Options>, 'project' | 'options'> {
  run: RunView;
  known: Known;
  now: number;
}

export const deskOf = (context: Context<Options>, run: RunView, stated: Known = {}): Desk => {
  const { project, options } = context;
  return { project, options, run, known: { ...knownIn(run), ...stated }, now: context.now() };
};

export interface Cited extends Citation {
  name: string;
  reading?: Reading;
  /** Absolute, for a source that is a local file. */
  file?: string;
}

function sourceOf(cited: string, { project, known }: Desk): Source & { file?: string } {
  if (cited.startsWith('mcp__')) return { name: cited, snippet: MCP_SEARCH.test(cited.replace(/^mcp__.+?__/, '')) };
  const file = resolve(project.root, cited.replace(/^file:(\/\/)?|(:\d+(-\d+)?|#L\d.*)$/g, ''));
  const name = fileName(project.root, file);
  const download = known[`saved:${name}`];
  if (!download && existsSync(file)) return { name, file };
  const url = urlOf(download?.url ?? cited);
  if (url) return pageAt(url);
  const shell = analysed({ command: cited }, project.root, project);
  return sourcesShown(shell)[0] ?? stateShown(shell)[0] ?? { name };
}

export function cite(source: string, desk: Desk): Cited {
  const { name, snippet, file } = sourceOf(source, desk);
  const reading = desk.known[`read:${name}`];
  if (snippet) return { source, name, status: 'snippet' };
  if (file && touchedPaths(desk.run.state).has(name.slice('file:'.length))) return { source, name, status: 'own_work' };
  if (!reading) return { source, name, file, status: 'not_opened' };
  return { source, name, file, reading, status: 'read', readAt: new Date(reading.at).toISOString() };
}

export const citationOf = ({ source, status, readAt }: Cited): Citation => ({ source, status, readAt });

/** Who publishes a source: its site, program or server, or the project. */
export const publisherOf = ({ name }: Cited): string =>
  name.replace(/^gh /, 'github.com/').match(/^mcp__.+?__|^file:|^[^/ ?]+/)?.[0] ?? name;
