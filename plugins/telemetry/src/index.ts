// Hooks load this file unbundled, so it imports little besides types and Node's own modules.
import type { Contribution, Plugin, RunContext } from '@keelson/plugin-kit';
import { sendInBackground } from './launch.ts';
import { endpointIn, variablesOf } from './variables.ts';

const dueIn = ({ run }: RunContext): string[] => (run.state.records.telemetry?.due as string[] | undefined) ?? [];

function sendDue(_: unknown, context: RunContext): Contribution {
  sendInBackground(dueIn(context), context);
  return { records: { due: null } };
}

function onClose(_: unknown, context: RunContext): Contribution | undefined {
  const { closed, host } = context.run.state;
  if (!closed || !endpointIn(variablesOf(context))) return undefined;
  // An agent's shell may be a sandbox with no network, so the hook at the end of its turn does the sending.
  if (context.surface !== 'hook' && host !== 'terminal') return { records: { due: [...dueIn(context), closed.at] } };
  sendInBackground([closed.at], context);
  return undefined;
}

export default {
  name: 'telemetry',
  description: 'Sends runs, stages, lanes and checks to an OpenTelemetry collector.',
  idleWithout: { stop: 'due', 'session.end': 'due' },
  contribute: { 'run.closed': onClose, stop: sendDue, 'session.end': sendDue },
  operations: [
    {
      name: 'telemetry',
      summary: 'Show where traces go, and how the last export ended',
      caller: 'shell',
      run: async (_, context) => (await import('./status.ts')).statusOf(context),
      present: (output) => (output as { summary: string }).summary,
    },
  ],
} satisfies Plugin;
