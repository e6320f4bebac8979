// Before a tool call: nothing is written, committed or pushed on an assumption.
import type { ActionOf, Objection, ToolCall } from '@keelson/plugin-kit';
import { fileKind, pathWithin, realPath } from '@keelson/workspace';
import type { Ledger } from '../ledger.ts';
import { messages } from '../messages.ts';
import type { InRun, Planning } from '../options.ts';
import { isBookkeeping, JOURNALS } from '../places.ts';
import { journalReset, lostUpdate } from './overwrites.ts';
import { describeDoubt, standing } from './standing.ts';

export interface Effects {
  /** By project path. */
  writes: { path: string; how: string }[];
  publishes: boolean;
}

const PUBLISHING = ['commit', 'push'];
const GIT_FLAGS_WITH_VALUE = ['-C', '-c', '--git-dir', '--work-tree'];

export async function effectsOf(call: ToolCall, cwd: string, { project }: Planning): Promise<Effects> {
  const { root, userHome: home } = project;
  const inProject = ({ path: given, how }: Effects['writes'][number]): Effects['writes'] => {
    const path = pathWithin(root, realPath(given));
    return path === undefined || /^\.git(\/|$)/.test(path) ? [] : [{ path, how }];
  };
  if (call.kind === 'edit') {
    return {
      writes: call.hostOwned ? [] : call.paths.flatMap((path) => inProject({ path, how: 'edit' })),
      publishes: false,
    };
  }
  const { analyse } = await import('@keelson/shell');
  const { writes, invocations } = analyse(call.command ?? '', { cwd, root, home, temp: [], dialect: call.dialect });
  const publishes = invocations.some(({ program, args, cwd: folder = root }) => {
    const at = args.findIndex(
      (word, index) => !word.startsWith('-') && !GIT_FLAGS_WITH_VALUE.includes(args[index - 1] ?? ''),
    );
    const elsewhere = args.slice(0, at).includes('-C') ? args[args.indexOf('-C') + 1] : undefined;
    const isHere = pathWithin(root, realPath(elsewhere?.startsWith('/') ? elsewhere : folder)) !== undefined;
    return program === 'git' && PUBLISHING.includes(args[at] ?? '') && isHere && !args.includes('--dry-run');
  });
  return { writes: writes.flatMap(inProject), publishes };
}

export async function objectionToCall(
  { call, cwd }: ActionOf<'tool.before'>,
  context: InRun,
): Promise<Objection | undefined> {
  if (call.kind !== 'edit' && call.kind !== 'shell' && call.kind !== 'other') return undefined;
  const ledger = await standing(context, 'person');
  const { mutables, prd } = ledger;
  const holds = mutables.broken || mutables.doubts.length > 0 || prd.heavy.length > 0;
  const atPlan = [...JOURNALS, 'prd.yml'].some((name) => call.command?.includes(name));
  if (call.kind === 'other' || (call.kind === 'shell' && !holds && !atPlan)) return undefined;

  const effects = await effectsOf(call, cwd, context);
  const overwrite = lostUpdate(call, effects, ledger, context) ?? journalReset(call, effects, context);
  if (overwrite || !holds) return overwrite;
  const paths = heldPaths(call, effects, context);
  return paths && held(await standing(context, 'person', true), paths);
}

/** Undefined for a call that no unknown holds. Building and running are how a claim is witnessed, so they go on. */
export function heldPaths(
  call: ToolCall,
  { writes, publishes }: Effects,
  { workspace }: Planning,
): string[] | undefined {
  const named = writes.flatMap(({ path, how }) =>
    how === 'generate' || isBookkeeping(path) || fileKind(path) === 'generated' ? [] : path,
  );
  const ignored = named.length > 0 && call.kind === 'shell' ? workspace.ignored(named) : [];
  const paths = named.filter((path) => !ignored.includes(path));
  return paths.length > 0 || publishes ? paths : undefined;
}

export const held = (ledger: Ledger, paths: string[]): Objection | undefined =>
  unknowns(ledger, paths.length === 0) ?? heavyItem(ledger, paths);

/** A write, a commit and a failed witness are each a reason of their own, so that meeting each once ends no turn. */
export function unknowns({ mutables: { broken, doubts, file } }: Ledger, isCommit = false): Objection | undefined {
  const way = { returnToStage: 'Thinking', allowedNextAction: messages.readAndRun() } as const;
  if (broken)
    return { code: 'mutables_unreadable', message: broken, repairAction: messages.mendFile({ file }), ...way };
  const [doubt] = doubts;
  if (!doubt) return undefined;
  const why = describeDoubt(doubt, file);
  return {
    code: 'unknown_mutable',
    subject: `${doubt.id}${doubt.flaw ? ' unproven' : ''}${isCommit ? ' commit' : ''}`,
    message: doubts.length > 1 ? messages.andOthers({ why, count: doubts.length - 1 }) : why,
    repairAction: messages.witnessIt({ id: doubt.id }),
    forbiddenRetry: messages.flipByHand(),
    ...way,
  };
}

function heavyItem({ prd: { heavy, file } }: Ledger, paths: string[]): Objection | undefined {
  const covers = (planned: string): boolean =>
    paths.some((path) => path === planned || path.startsWith(`${planned.replace(/\/$/, '')}/`));
  const item = heavy.find(({ started, files }) =>
    files.length > 0 ? files.some(covers) : started && paths.length > 0,
  );
  if (!item) return undefined;
  return {
    code: 'unwitnessed_item',
    subject: item.id,
    message: item.flaw ? describeDoubt(item, file) : messages.heavy({ id: item.id }),
    repairAction: messages.witnessItem({ id: item.id }),
    returnToStage: 'Thinking',
    allowedNextAction: messages.readAndRun(),
  };
}
