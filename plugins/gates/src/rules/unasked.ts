// A request that names nothing in the project gets its one question before the work begins with a delete. Edits are
// for the agent to judge: "tidy this" may be about lines that the user has selected, which no hook sees.
import { INTENT } from '@keelson/contracts/intake';
import { defineMessages, type Objection } from '@keelson/plugin-kit';
import type { Gates } from '../options.ts';
import { projectPath } from '../places.ts';
import type { Reach } from '../reach.ts';
import { recordsIn } from '../records.ts';

const messages = defineMessages('gates.unasked', {
  deletes: 'The request does not name {path}, and this would delete it.',
  ask: 'Nothing ran. Run `keelson intent --unclear {gap}`, and put its question to the user.',
});

/** A request with more topics says what it wants, though perhaps not in the words or the language of the code. */
const MOST_TOPICS = 3;
const MAX_FILES = 20;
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

function firstUnnamedDelete({ targets, shell }: Reach, topics: string[], context: Gates): string | undefined {
  const { authored = [] } = recordsIn(context.run);
  // A file that goes after others were written is being replaced.
  const onlyDeletes = authored.length === 0 && targets.every(({ how }) => how === 'delete');
  // `git clean` leaves all that git tracks.
  const cleans = shell?.invocations.some(({ program, args }) => program === 'git' && args.includes('clean'));
  const deleted =
    onlyDeletes && !cleans ? targets.flatMap(({ path }) => projectPath(context.project.root, path) || []) : [];
  const unnamed = deleted.filter((path) => !hasAny(path, topics));
  return firstUntouched(unnamed, context);
}

export function unasked(reach: Reach, topics: string[], context: Gates): Objection | undefined {
  // The user is about to be asked about this very call.
  if (reach.shell?.losses.length || topics.length > MOST_TOPICS) return undefined;
  const path = firstUnnamedDelete(reach, topics, context);
  if (!path || isDirected(context)) return undefined;
  return {
    code: 'unasked',
    message: messages.deletes({ path }),
    repairAction: messages.ask({ gap: 'risk' }),
    repairWith: INTENT,
    returnToStage: 'Critical',
  };
}
