// Where to look, told to the agent as a task begins, or as soon after as the graph is built.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { GraphSlicePacket } from '@keelson/contracts/graphify';
import { TaskClassification } from '@keelson/contracts/intake';
import { filesNamedIn } from '@keelson/contracts/rules';
import { type ActionOf, type Contribution, packet, type RunContext } from '@keelson/plugin-kit';
import { repositoryAt, workTreeOf } from '@keelson/workspace';
import type { Options } from './options.ts';
import { hasGraph, hasOwnGraph } from './store/place.ts';

type InRun = RunContext<Options>;
export type Records = { awaited: true | null };

/** Git's index takes about 100 bytes a file. An agent finds its own way among 40, and 20,000 take too much to build unasked. */
const INDEX_BYTES = { least: 4_000, most: 2_000_000 };

const inRun = () => import('./in-run.ts');

function indexOf(project: string) {
  const gitDir = repositoryAt(workTreeOf(project) ?? project)?.gitDir;
  return gitDir ? statSync(join(gitDir, 'index'), { throwIfNoEntry: false }) : undefined;
}

/** A later turn of a task, a question in mid-session and a prompt that names its file have no use for hints. */
function wantsHints({ run, project }: InRun): boolean {
  const { turn, previous, kind } = run.state;
  const isAside = !!previous && run.packet(TaskClassification)?.path === 'fast_path';
  return kind === 'session' && turn.number === 1 && !isAside && filesNamedIn(turn.prompt, project.root).length === 0;
}

export const withoutHints = ({ workspace }: InRun): Contribution => ({
  packets: hasGraph(workspace.project) ? [packet(GraphSlicePacket, { graph: 'present', hints: [] })] : [],
});

export async function hintsAtPrompt(context: InRun): Promise<Contribution> {
  const { workspace, options, env } = context;
  const { project } = workspace;
  const index = indexOf(project);
  if (!index || index.size < INDEX_BYTES.least) return withoutHints(context);
  const builds = options.budgetMs > 0 && index.size <= INDEX_BYTES.most;
  if (builds) (await import('./background.ts')).buildInBackground(project, `${index.size} ${index.mtimeMs}`, env);
  if (!wantsHints(context)) return withoutHints(context);
  if (hasOwnGraph(project)) return (await inRun()).tellHints(context);
  return { ...withoutHints(context), records: builds ? ({ awaited: true } satisfies Records) : {} };
}

export async function hintsOnceBuilt(
  { subagent }: ActionOf<'tool.after'>,
  context: InRun,
): Promise<Contribution | undefined> {
  const { run, workspace } = context;
  const records: Records = { awaited: null };
  // An agent that has begun to edit has found its place.
  if (run.state.touched?.length || run.state.closed) return { records };
  if (subagent || !hasOwnGraph(workspace.project)) return undefined;
  return { ...(await (await inRun()).tellHints(context)), records };
}
