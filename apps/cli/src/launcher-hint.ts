import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Decision, defineMessages, textOf } from '@keelson/protocol';
import { binFolder } from './homes.ts';

const messages = defineMessages('launcher', { whereItIs: 'If `keelson` is not on PATH, it is "{path}".' });

const COMMAND = /\bkeelson (?!waive|decide)[a-z]/;

/** For a host whose hooks cannot put `keelson` on the agent's PATH. It is said only where the agent is told to run it. */
export function withLauncherHint(decision: Decision): Decision {
  const { reason, context } = decision;
  if (![reason ?? '', ...context].some((text) => COMMAND.test(text))) return decision;
  const path = join(binFolder(), process.platform === 'win32' ? 'keelson.cmd' : 'keelson');
  if (!existsSync(path)) return decision;
  const hint = textOf(messages.whereItIs({ path }));
  return reason ? { ...decision, reason: `${reason}\n${hint}` } : { ...decision, context: [...context, hint] };
}
