// Tells the commits that bring this session's work, as from another worktree, from those that bring other people's.
import type { Gates } from './options.ts';
import { type Pending, recordsIn } from './records.ts';

const MOVES_READ = 50;
const EARLIER_RUNS = 50;
const MERGES = /^(merge|cherry-pick)/;
const COMMITS = /^(merge|cherry-pick|commit|revert|am)\b/;

/** What git logged of each move of HEAD since it was at `from`, such as `merge topic: Fast-forward`. */
function movesSince(from: string, { workspace }: Gates): string[] {
  const logged = workspace.ask(['reflog', `-${MOVES_READ}`, '--format=%H %gs'], { accept: [0, 128] }).split('\n');
  const start = logged.findIndex((line) => line.startsWith(from));
  return logged.slice(0, start < 0 ? undefined : start).map((line) => line.slice(from.length + 1));
}

function filesOf(commits: string[], { workspace }: Gates): string[] {
  const args = ['log', '--format=', '--name-only', '--no-renames', '--no-show-signature', '-c', '-z', ...commits, '--'];
  return workspace
    .git(args, { accept: [0, 128] })
    .toString()
    .split('\0')
    .filter(Boolean);
}

function sessionStart({ run }: Gates): number {
  let [{ openedAt }, runs] = [run.state, 0];
  for (const earlier of run.earlier()) {
    if (++runs > EARLIER_RUNS) break;
    openedAt = earlier.openedAt;
  }
  return Math.ceil(Date.parse(openedAt) / 1000);
}

/** The files of the commits that a call put under `head`, but for what a remote had already, or a branch that was only switched to. */
export function committedHere({ head: from, pushes }: Pending, head: string, context: Gates): string[] {
  if (!from || from === head) return [];
  const moves = movesSince(from, context);
  const isPushedByCall = pushes && !moves.some((move) => move.startsWith('pull'));
  const recent = moves.some((move) => COMMITS.test(move)) ? [] : [`--max-age=${sessionStart(context)}`];
  return filesOf([...recent, head, '--not', from, ...(isPushedByCall ? [] : ['--remotes'])], context);
}

/** An agent that works in another worktree is heard there, also when it merges into this one. */
export function mergedUnseen(context: Gates): { paths: string[]; before: string } | undefined {
  const { head: from } = recordsIn(context.run);
  const head = from && context.workspace.head;
  if (!head || head === from || !movesSince(from, context).some((move) => MERGES.test(move))) return undefined;
  const paths = filesOf([head, '--not', from, '--remotes'], context);
  return paths.length > 0 ? { paths, before: context.workspace.treeOf(from) } : undefined;
}
