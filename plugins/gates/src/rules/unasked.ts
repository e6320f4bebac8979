// A request that names nothing in the project gets its one question at the first call where the answer matters.
import { join } from 'node:path';
import { INTENT } from '@keelson/contracts/intake';
import { defineMessages, type Objection, type ToolCall } from '@keelson/plugin-kit';
import { entryAt, fileKind, readText } from '@keelson/workspace';
import type { Gates } from '../options.ts';
import { projectPath } from '../places.ts';
import type { Reach } from '../reach.ts';
import { recordsIn } from '../records.ts';

const messages = defineMessages('gates.unasked', {
  empty: 'The request does not say what to change, and the user has not been asked.',
  spreads: 'The request names nothing in the project, and the work is spreading to {path}.',
  deletes: 'The request does not name {path}, and this would delete it.',
  ask: 'Nothing ran. Run `keelson intent --unclear {gap}`, and put its question to the user.',
});

/** A request with more topics says what it wants, though perhaps not in the words or the language of the code. */
const MOST_TOPICS = { scope: 1, risk: 3 };
const MAX_FILES = 20;
/** A larger file is data, and too costly to read in a hook. */
const MAX_SOURCE_BYTES = 1024 * 1024;
const FETCHES = /\b(?:gh|glab|curl|wget)\s/;

const hasAny = (text: string, topics: string[]): boolean => {
  const lower = text.toLowerCase();
  return topics.some((topic) => lower.includes(topic));
};

/** The agent may have its task from a failure or from outside, or be a subagent, which has nobody to ask. */
function isDirected({ run }: Gates): boolean {
  const actions = run.entries().filter((entry) => entry.type === 'action');
  return actions.some(
    ({ kind, outcome, uses, text = '', subagent }) =>
      subagent || uses || kind === 'question' || (kind === 'shell' && (outcome === 'failed' || FETCHES.test(text))),
  );
}

/** That git tracks, and that is as committed: "this" and "it" can mean the work in progress. */
function firstUntouched(paths: string[], { workspace }: Gates): string | undefined {
  const isListed = (...args: string[]): boolean => workspace.git(['--literal-pathspecs', ...args]).length > 0;
  return paths
    .slice(0, MAX_FILES)
    .find(
      (path) =>
        workspace.repository &&
        isListed('ls-files', '--', path) &&
        !isListed('--no-optional-locks', 'status', '--porcelain', '--', path),
    );
}

function doubtOf(call: ToolCall, { targets, rewrites }: Reach, topics: string[], context: Gates) {
  const { root } = context.project;
  const { authored = [] } = recordsIn(context.run);
  // A file that goes after others were written is being replaced.
  const onlyDeletes = authored.length === 0 && targets.every(({ how }) => how === 'delete');
  const deleted = onlyDeletes ? targets.flatMap(({ path }) => projectPath(root, path) || []) : [];
  const unnamed = deleted.filter((path) => !hasAny(path, topics));
  const lost = firstUntouched(unnamed, context);
  if (lost) return { gap: 'risk', message: messages.deletes({ path: lost }) };

  const isCode = (path: string): boolean =>
    fileKind(path) === 'code' && (entryAt(join(root, path))?.size ?? 0) <= MAX_SOURCE_BYTES;
  const all = [...new Set([...authored, ...rewrites])].filter(isCode).slice(0, MAX_FILES);
  if (topics.length > MOST_TOPICS.scope || (topics.length > 0 && all.length < 2)) return undefined;
  const written = JSON.stringify([call.command, call.content, call.replacements, call.edits].flat().map(valuesOf));
  if (hasAny([written, ...all, ...all.map((path) => readText(join(root, path)))].join('\n'), topics)) return undefined;
  const path = firstUntouched(rewrites.filter(isCode), context);
  return path && { gap: 'scope', message: topics.length > 0 ? messages.spreads({ path }) : messages.empty() };
}

const valuesOf = (part: unknown): unknown => (part && typeof part === 'object' ? Object.values(part) : part);

export function unasked(call: ToolCall, reach: Reach, topics: string[], context: Gates): Objection | undefined {
  // The user is about to be asked about this very call.
  if (reach.shell?.losses.length) return undefined;
  const doubt = reach.targets.length > 0 && topics.length <= MOST_TOPICS.risk && doubtOf(call, reach, topics, context);
  if (!doubt || isDirected(context)) return undefined;
  const { gap, message } = doubt;
  return {
    code: 'unasked',
    message,
    repairAction: messages.ask({ gap }),
    repairWith: INTENT,
    returnToStage: 'Critical',
  };
}
