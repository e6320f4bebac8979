// What a tool call would read and change, whichever tool it is.

import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Context, RunView, ToolCall } from '@keelson/plugin-kit';
import { type Analysis, analyse, type Invocation, type Write } from '@keelson/shell';
import { isRunner, unwrapped } from '@keelson/shell/checks';
import { entryAt } from '@keelson/workspace';
import { groundOf } from './ground.ts';
import { addedPrograms, type Options } from './options.ts';
import { linkPath, projectPath, someFilesIn } from './places.ts';
import type { Pending } from './records.ts';
import { keelsonArguments } from './rules/own-commands.ts';

export interface Reach
  extends Pick<Pending, 'reads' | 'writes' | 'authored' | 'sweep' | 'callsKeelson' | 'onlyChecks'> {
  /** Every write, by absolute path, in the project or not. */
  targets: Write[];
  /** Project files whose present content it would change. */
  rewrites: string[];
  /** Project files that it moves into place. */
  arrivals: string[];
  shell?: Analysis;
}

/** A command with more is judged by these, and the tree is compared for the rest. */
const MAX_PATHS = 200;
/** A command of this name tests, serves, reformats or regenerates. The files that it changes ask for no plan. */
const HOUSEKEEPING =
  /(^|[\s:_/-])(fmt|format|lint|prettier|eslint|biome|ruff|black|gen|generate|codegen|build|compile|install|tidy|dev|serve|start|watch|tests?)([\s:_.-]|$)/;
const CHECKING = /(^|[\s:_/-])(dev|serve|start|watch|tests?)([\s:_.-]|$)/;
const UPDATING = /^-u$|update|bless|fix$|write$/i;
const SCRIPT = /^(python[\d.]*|node|ruby|perl|php|deno|tsx|(ba|z)?sh|patch)$|\.(sh|py|[cm]?js|rb|pl)$/;
const WRITING_TOOL = /write|edit|create|delete|remove|move|rename|replace|insert|patch|apply|exec|run/i;

async function analyseCommand(
  { command = '', dialect }: Pick<ToolCall, 'command' | 'dialect'>,
  cwd: string,
  context: Context<Options> & { run?: RunView },
): Promise<Analysis> {
  const { project, env, workspace, run } = context;
  const temp = [env.TMPDIR, env.TEMP, env.TMP].flatMap((folder) => folder?.replace(/(?<=.)[\\/]+$/, '') || []);
  const ground = groundOf(workspace, run);
  const { rows: programs } = await addedPrograms(context);
  const folder = entryAt(cwd) ? realpathSync.native(cwd) : cwd;
  const setting = { cwd: folder, root: project.root, home: project.userHome, temp, dialect, ground, programs };
  const first = analyse(command, setting);
  // Removing its own earlier file by name is a decision. Discarding earlier work through git is the classic accident.
  const removesByName = run && first.losses.length > 0 && first.losses.every(({ program }) => program === 'rm');
  const analysis = removesByName ? analyse(command, { ...setting, ground: groundOf(workspace, run, true) }) : first;
  // Keelson runs the commands that it is handed. A check runs in the project, and a worker in a copy of it.
  const checks = handedOver(analysis, '--check');
  const whole = checks.length > 0 ? analyse([command, ...checks].join('\n'), setting) : analysis;
  const workers = handedOver(analysis, '--exec').flatMap((worker) => analyse(worker, setting).invocations);
  return { ...whole, invocations: [...whole.invocations, ...workers] };
}

const handedOver = ({ invocations }: Analysis, flag: string): string[] =>
  invocations
    .filter((invocation) => keelsonArguments(invocation))
    .flatMap(({ args }) =>
      args.flatMap((word, at) =>
        args[at - 1] === flag ? word : word.startsWith(`${flag}=`) ? word.slice(flag.length + 1) : [],
      ),
    );

export async function reachOf(
  call: ToolCall,
  cwd: string,
  context: Context<Options> & { run?: RunView },
): Promise<Reach> {
  const { root } = context.project;
  const shell = call.kind === 'shell' || call.command ? await analyseCommand(call, cwd, context) : undefined;
  const edited = call.kind === 'edit' && !call.hostOwned ? call.paths : [];
  const targets = shell?.writes ?? edited.map((path): Write => ({ path, how: howEdited(call, path) }));
  const reads = (shell?.reads ?? []).slice(0, MAX_PATHS).flatMap((path) => projectPath(root, path) || []);
  const reach: Reach = { shell, targets, reads, writes: [], authored: [], rewrites: [], arrivals: [] };
  const links = shell?.invocations.some(({ program }) => program === 'ln');

  let unnamed = targets.length > MAX_PATHS;
  for (const { path: absolute, how } of targets.slice(0, MAX_PATHS)) {
    // `rm`, `mv`, `ln -f` and `sed -i` act on a link itself, and other writes on its target.
    const link = linkPath(root, absolute);
    if (link) reach.writes.push(link);
    const path = projectPath(root, absolute);
    if (path === undefined) continue;
    const found = entryAt(join(root, path));
    if (found?.isDirectory() && how === 'delete') reach.authored.push(...someFilesIn(root, path));
    const isPattern = !found && path.includes('*');
    if (!found && how === 'delete' && !isPattern) continue;
    // A new name with no extension may be a folder, which only the tree can say afterwards.
    const mayBeFolder = found ? found.isDirectory() : how !== 'edit' && how !== 'append' && !/\.[^/]+$/.test(path);
    if (isPattern || mayBeFolder) {
      unnamed = true;
      continue;
    }
    reach.writes.push(path);
    if (how !== 'generate' && how !== 'mode' && how !== 'move') reach.authored.push(path);
    if (how === 'move') reach.arrivals.push(path);
    const replaces = how === 'edit' || how === 'append' || how === 'move' || (how === 'create' && links);
    if (found?.isFile() && found.size > 0 && replaces) reach.rewrites.push(path);
  }

  if (!shell) return call.kind === 'other' && isWritingTool(call.tool) ? { ...reach, sweep: 'authored' } : reach;
  const commands = shell.invocations.flatMap((invocation) => keelsonArguments(invocation)?.[0] ?? []);
  const unlisted = shell.unlisted || commands.includes('run');
  const sweep = sweepFor(shell, unlisted, unnamed);
  const onlyChecks = (sweep === 'generated' && !unnamed && (await isChecking(shell, cwd, context))) || undefined;
  return { ...reach, callsKeelson: commands.length > 0 || undefined, sweep, onlyChecks };
}

/** Each of its commands runs tests or a server, or changes only the files that it names. */
async function isChecking({ invocations }: Analysis, cwd: string, context: Context<Options>): Promise<boolean> {
  const { root, userHome: home } = context.project;
  const setting = { cwd, root, home, temp: [], programs: (await addedPrograms(context)).rows };
  const quoted = (word: string): string => `'${word.replaceAll("'", '')}'`;
  return invocations.every(({ program, args }) =>
    isRunner(unwrapped([program, ...args])) ||
    [program, ...args.slice(0, 2)].some((word) => word.length < 80 && CHECKING.test(word) && !word.includes('/'))
      ? !args.some((word) => UPDATING.test(word))
      : !analyse([program, ...args].map(quoted).join(' '), setting).unlisted,
  );
}

function howEdited({ edits }: ToolCall, path: string): Write['how'] {
  const edit = edits?.findLast((each) => each.path === path);
  return edit?.removed ? 'delete' : edit?.from && edit.replacements?.length === 0 ? 'move' : 'edit';
}

const isWritingTool = (tool: string): boolean =>
  tool.startsWith('mcp__') && WRITING_TOOL.test(tool.split('__').at(-1) ?? '');

function sweepFor(shell: Analysis, unlisted: boolean, unnamed: boolean): Reach['sweep'] {
  const { syncs, invocations, writes, inlineCode } = shell;
  const edits = writes.some(({ how }) => how === 'edit' || how === 'delete');
  const runsScript = inlineCode.length > 0 || invocations.some((each) => isScript(each) && !isHousekeeping(each));
  if (syncs) return runsScript || (unnamed && edits) ? 'synced' : undefined;
  if (!unlisted) return unnamed ? (edits ? 'authored' : 'generated') : undefined;
  return invocations.some(isHousekeeping) && !runsScript && !(edits && unnamed) ? 'generated' : 'authored';
}

const isHousekeeping = ({ program, args }: Invocation): boolean =>
  isRunner(unwrapped([program, ...args])) ||
  [program, ...args.slice(0, 2)].some((word) => word.length < 80 && HOUSEKEEPING.test(word));

const isScript = ({ program, args }: Invocation): boolean =>
  SCRIPT.test(program) || (program === 'git' && args.includes('apply'));
