import { KeelsonError } from '@keelson/plugin-kit';
import type { Asset } from '@keelson/plugin-kit/install';
import { messages } from '../messages.ts';
import { EXECUTION_AGENTS } from './execution.ts';
import { GOVERNANCE_AGENTS } from './governance.ts';
import { SHIPPED_PREFIX } from './providers.ts';

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n');

const WORKER_RULES = [
  'Change only the files of your task, and read each one first.',
  'Leave `keelson plan` and `keelson finish` to the agent that called you.',
];

export function shippedAgents(): Asset[] {
  const governance = Object.entries(GOVERNANCE_AGENTS).map(([name, { description, duties, returns }]): Asset => {
    const body = `You are Keelson's ${name}. You advise, and never implement.\n\n${bullets(duties)}\n\nReturn ${returns}.`;
    return { kind: 'agent', name: SHIPPED_PREFIX + name, description, body, readOnly: true };
  });
  const execution = EXECUTION_AGENTS.map(({ name, description, brief }): Asset => {
    const body = `${brief}\n\n${bullets(WORKER_RULES)}\n\nReturn the files that you changed, the checks that you ran, and what is left.`;
    return { kind: 'agent', name: SHIPPED_PREFIX + name, description, body };
  });
  return [...governance, ...execution];
}

/** Any subagent can take a role from this text, so none has to be installed. */
export function briefOfAgent(name: string): { name: string; brief: string } {
  const agents = shippedAgents();
  const agent = agents.find((each) => [name, SHIPPED_PREFIX + name].includes(each.name));
  if (agent) return { name: agent.name, brief: agent.body };
  throw new KeelsonError(
    messages.noSuchAgent({ name, names: agents.map((each) => each.name.slice(SHIPPED_PREFIX.length)).join(', ') }),
  );
}
