// Work leaves this machine unfinished only once the agent has been told so.
import { resolve } from 'node:path';
import { type RunState, touchedPaths } from '@keelson/contracts/kernel';
import { FINISH } from '@keelson/contracts/spine';
import { defineMessages, type Objection, type ToolCall } from '@keelson/plugin-kit';
import type { Invocation } from '@keelson/shell';
import { pathWithin } from '@keelson/workspace';
import type { Gates } from '../options.ts';
import type { Reach } from '../reach.ts';
import { recordsIn } from '../records.ts';
import { listed, needsFinish } from '../stop.ts';
import { keelsonArguments } from './own-commands.ts';

const messages = defineMessages('gates.push', {
  unfinished: 'This would publish changes that have not been verified: {files}.',
  finish:
    'Nothing ran. Run `keelson finish`, then repeat this call. If the user wants them pushed as they are, repeat it now and say so.',
  check:
    'Nothing ran. Run `keelson check --base {base}`, then repeat this call. If the user wants them pushed as they are, repeat it now and say so.',
});

const CODE = 'unfinished_push';
const EARLIER_RUNS = 20;
const PUBLISHES = /^(?:git push|jj git push|gh pr create|glab mr create|hub pull-request|gt submit)\b/;
const SENDS_NOTHING = /^(?:--dry-run|-n|--delete|-d|--help|-h|:.+)$/;
const PUBLISHING_TOOL = /^mcp__.*(?:create_?(?:pull|merge)_?request|push_?files)/i;

function publishes({ program, args, cwd }: Invocation, root: string): boolean {
  const words = args.filter((word, at) => !word.startsWith('-') && !/^(?:-[CcR]|--repo)$/.test(args[at - 1] ?? ''));
  const moved = args.includes('-C') ? args[args.indexOf('-C') + 1] : undefined;
  const isHere = cwd === undefined || pathWithin(root, resolve(cwd, moved ?? '.')) !== undefined;
  const isReal = !args.some((word) => SENDS_NOTHING.test(word) && (program === 'git' || word !== '-d'));
  return isHere && isReal && PUBLISHES.test([program, ...words].join(' '));
}

/** Whoever closes a run as partly done or blocked has told the user, and a run with no check has been through them all. */
const wasJudged = ({ closed, stages }: Readonly<RunState>): boolean =>
  !!closed && closed.verdict !== 'failed' && (closed.verdict !== 'unverified' || stages.Review.status === 'passed');

/** What earlier turns left unjudged. Git says whether it is still to be committed, or to be pushed. */
function leftEarlier({ run, workspace }: Gates): { files: string[]; base?: string } {
  const [left, judged] = [new Set<string>(), touchedPaths(run.state)];
  let runs = 0;
  for (const state of run.earlier()) {
    if (++runs > EARLIER_RUNS) break;
    for (const path of touchedPaths(state)) if (!judged.has(path)) (wasJudged(state) ? judged : left).add(path);
  }
  const paths = [...left].filter(needsFinish).slice(0, 200);
  if (paths.length === 0 || !workspace.repository) return { files: [] };
  const { dirty } = workspace.status(paths);
  if (dirty.length > 0) return { files: dirty };
  const log = ['--literal-pathspecs', 'log', '--format=%h', 'HEAD', '--not', '--remotes', '--', ...paths];
  const first = workspace
    .ask(log, { accept: [0, 128] })
    .split('\n')
    .at(-1);
  return first ? { files: paths, base: `${first}~1` } : { files: [] };
}

export function unfinishedPush({ tool }: ToolCall, { shell }: Reach, context: Gates): Objection | undefined {
  const { run, project } = context;
  const invocations = shell?.invocations ?? [];
  const at = invocations.findIndex((each) => publishes(each, project.root));
  if (at < 0 && !PUBLISHING_TOOL.test(tool)) return undefined;
  if (invocations.slice(0, at).some((each) => keelsonArguments(each)?.[0] === FINISH)) return undefined;
  if (run.entries().some((entry) => entry.type === 'objection' && entry.block.code === CODE)) return undefined;

  const { stale } = recordsIn(run);
  const isOpen = !wasJudged(run.state) && !!run.state.base;
  const own = (isOpen ? run.changes().map(({ path }) => path) : run.state.closed ? (stale ?? []) : []).filter(
    needsFinish,
  );
  const { files, base } = own.length > 0 ? { files: own, base: undefined } : leftEarlier(context);
  if (files.length === 0) return undefined;
  return {
    code: CODE,
    message: messages.unfinished({ files: listed(files) }),
    repairAction: base ? messages.check({ base }) : messages.finish(),
    repairWith: FINISH,
    returnToStage: 'Verification',
  };
}
