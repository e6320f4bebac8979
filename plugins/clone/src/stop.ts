// What `finish` cannot have seen: a turn that needed none, and a commit that came after it. Each is said once.
import { touchedPaths } from '@keelson/contracts/kernel';
import {
  type ActionOf,
  type Contribution,
  type Finding,
  type Objection,
  type RunContext,
  recordsOf,
} from '@keelson/plugin-kit';
import { messages } from './messages.ts';
import { BUILT, INSTALLED } from './places.ts';

type Records = { told: string[] };

const raised = new WeakMap<object, Finding>();

async function unseen(context: RunContext): Promise<Finding[]> {
  const { run, workspace } = context;
  const { closed, base, stages } = run.state;
  const own = touchedPaths(run.state);
  if (!closed) {
    const mayBeOutput =
      stages.Review.status === 'pending' && [...own].some((path) => INSTALLED.test(path) || BUILT.test(path));
    return mayBeOutput ? (await import('./inspect.ts')).editedOutput(context, run.changes(), []) : [];
  }
  if (!base || !closed.tree || closed.reason || own.size < 2 || !workspace.repository) return [];
  const { dirty } = workspace.status([...own].slice(0, 200));
  if (dirty.length === 0) return [];
  const changes = workspace.changes(base, closed.tree).filter(({ path }) => own.has(path));
  return changes.every(({ path }) => dirty.includes(path))
    ? []
    : (await import('./inspect.ts')).inCommit(context, changes);
}

export async function atStop(stop: ActionOf<'stop'>, context: RunContext): Promise<Contribution | undefined> {
  const { told = [] } = recordsOf<Records>(context.run, 'clone');
  const found = stop.subagent || stop.backgroundWork ? [] : await unseen(context);
  const fresh = found.find(({ file = '' }) => !told.includes(file));
  if (!fresh) return found[0] && { notices: [said(found[0])] };
  raised.set(stop, fresh);
  return { records: { told: [...told, ...found.map(({ file = '' }) => file)] } satisfies Records };
}

const said = ({ file = '', message }: Finding) => messages.at({ file, why: message });

export function objectionAtStop(stop: ActionOf<'stop'>): Objection | undefined {
  const found = raised.get(stop);
  return found && { code: found.code, subject: found.file, message: said(found), repairAction: messages.repair() };
}
