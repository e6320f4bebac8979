// Commands and changes that reach the project through Keelson itself, where no tool hook sees them.
import { join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Context, Objection, ToolCall } from '@keelson/plugin-kit';
import { REDACTED, redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Gates, Options } from '../options.ts';
import { type Reach, reachOf } from '../reach.ts';
import { asLoss, isSecret } from './copies.ts';
import { askAbout } from './destructive.ts';
import { ownCommands } from './own-commands.ts';
import { ownFiles } from './own-files.ts';

/** The rules that depend on a call alone, and not on what a run has read or changed. */
export function objectionsInItself(call: ToolCall, reach: Reach, context: Context<Options>): Objection[] {
  const { losses = [], copies = [] } = reach.shell ?? {};
  const secrets = copies.filter((copy) => isSecret(copy, context.project)).map(asLoss);
  return [
    ownFiles(call, reach, context),
    ownCommands(call, reach, context),
    askAbout([...losses, ...secrets], context.project),
  ].flatMap((objection) => objection ?? []);
}

export async function judgeCommand(
  given: Pick<ToolCall, 'command' | 'dialect'>,
  cwd: string,
  context: Context<Options>,
): Promise<{ reach: Reach; raised: Objection[] }> {
  const call: ToolCall = { id: '', tool: '', kind: 'shell', paths: [], ...given };
  const reach = await reachOf(call, cwd, context);
  return { reach, raised: objectionsInItself(call, reach, context) };
}

/** `keelson finish` runs the checks of the agent's plan. */
export async function unsafeChecks(context: Gates): Promise<Objection | undefined> {
  const { run, project } = context;
  const plan = run.state.packets[PlanPacket.id]?.origin === 'asserted' ? run.packet(PlanPacket) : undefined;
  if (!plan) return undefined;
  for (const command of [...plan.criteria, ...(plan.tasks ?? [])].flatMap(({ check }) => check || [])) {
    // The plan is stored without its secrets, so `finish` could not run this check.
    const stored = redact(command);
    if (stored.includes(REDACTED)) {
      const message = messages.secretInCheck({ command: stored });
      return { code: 'unsafe_check', subject: stored, message, repairAction: messages.readSecret() };
    }
    const { reach, raised } = await judgeCommand({ command }, project.root, context);
    // No hook sees a check run, so nothing would keep a copy.
    const unkept = reach.shell?.copies.filter(({ need }) => need === 'told') ?? [];
    const objection = raised[0] ?? askAbout(unkept.map(asLoss), project);
    if (!objection) continue;
    const message = messages.unsafeCheck({ why: objection.message });
    return { code: 'unsafe_check', subject: command, message, repairAction: messages.replaceCheck() };
  }
  return undefined;
}

/** A worker's copy is applied to the project once it is verified. */
export function ownFilesInCopy(context: Gates): Objection | undefined {
  const { run, project, workspace } = context;
  if (!run.state.workdir || !run.packet(WorkOrderPacket)?.exec) return undefined;
  for (const { path, from, after } of run.changes()) {
    if (![path, from].some((each) => each?.startsWith('.'))) continue;
    const content = (after && !from && workspace.text(after)) || '';
    const targets = [path, ...(from ? [from] : [])].map((each) => ({
      path: join(project.root, each),
      how: 'edit' as const,
    }));
    const objection = ownFiles({ id: '', tool: '', kind: 'edit', paths: [], content }, { targets }, context);
    if (objection) return { ...objection, repairAction: messages.undoOwnFile({ path }), repairOwner: 'agent' };
  }
  return undefined;
}
