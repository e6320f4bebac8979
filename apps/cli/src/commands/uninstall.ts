import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stopNotes } from '../echo.ts';
import { messages } from '../install/messages.ts';
import { type ConsentFlags, propose } from '../install/propose.ts';
import { installationAt } from '../install/records.ts';
import { planRemoval } from '../install/removal.ts';
import { GLOBAL, scopeOf } from '../install/setup.ts';
import { type Invocation, type Result, requireUser } from '../invocation.ts';

export interface UninstallFlags extends ConsentFlags {
  host?: string[];
  global?: boolean;
}

export async function uninstall(flags: UninstallFlags, invocation: Invocation): Promise<Result> {
  if (!flags.dryRun) requireUser(invocation, 'uninstall');
  const { root } = invocation.settings.project;
  let scope = scopeOf(invocation, flags.global);
  let plan = await planRemoval(scope, flags.host, invocation);
  // With nothing in the project, it undoes an `init --global` that was run here.
  if (plan.changes.length === 0 && !installationAt(root) && installationAt(GLOBAL)?.from === root) {
    scope = 'global';
    plan = await planRemoval(scope, flags.host, invocation);
  }
  if (scope === 'project' && installationAt(GLOBAL)) plan.notes.push(messages.stillGlobal());
  const done = (count: number) => {
    if (scope === 'global') stopNotes();
    const hasData = scope === 'project' && existsSync(join(root, '.keelson', 'state'));
    return [messages.removed({ count }), ...(hasData ? [messages.dataKept()] : [])];
  };
  return propose(plan, { idle: [messages.nothingToRemove()], done }, flags, invocation);
}
