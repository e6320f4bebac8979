// `route probe`: does what is configured really answer?

import { type Capability, Inventory, type InventoryApi } from '@keelson/contracts/fetch-inventory';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import type { Message } from '@keelson/protocol';
import { remember } from '../history.ts';
import { keyOf } from '../owners/providers.ts';
import type { Probe } from '../packets.ts';
import { presentRun } from '../present-run.ts';
import { probes as messages } from './messages.ts';
import type { Outcome } from './server.ts';

export interface ProbeInput {
  names?: string[];
  all?: boolean;
  timeout?: number;
}

const DEFAULT_SECONDS = 20;
const KINDS = ['mcp', 'command', 'script'];
/** What runs a script that is declared in such a file. */
const RUNNERS: [RegExp, string[]][] = [
  [/package\.json$/, ['npm', 'pnpm', 'yarn', 'bun']],
  [/makefile$/i, ['make']],
  [/justfile$/i, ['just']],
];

const outcome = (passed: boolean, detail: Message): Outcome => ({
  status: passed ? 'passed' : 'failed',
  detail: textOf(detail),
});

/** A command or script may do anything, so it is only looked at. */
async function probeOne(
  target: Capability,
  inventory: InventoryApi,
  seconds: number,
  context: OperationContext,
): Promise<Outcome> {
  if (target.kind === 'mcp') {
    const launch = await inventory.launch(target.name);
    if (!launch) return outcome(false, messages.noLaunch());
    return (await import('./server.ts')).probeServer(launch, context.project.root, seconds, context.signal);
  }
  if (target.kind === 'command') {
    const [body] = await inventory.bodies([target], 100);
    return body?.trim() ? outcome(true, messages.readable()) : outcome(false, messages.empty());
  }
  const runners = RUNNERS.find(([pattern]) => pattern.test(target.path))?.[1] ?? [];
  const missing = (await inventory.dependencies()).find(
    ({ name, band }) => runners.includes(name) && band === 'blocked_for_execution',
  );
  return missing
    ? outcome(false, messages.noRunner({ program: missing.name }))
    : outcome(true, messages.runnable({ path: target.path }));
}

export async function probe({ names = [], all, timeout = DEFAULT_SECONDS }: ProbeInput, context: OperationContext) {
  const { runs, service, project, now } = context;
  const inventory = await service(Inventory);
  const known = ((await inventory?.capabilities()) ?? []).filter(({ kind }) => KINDS.includes(kind));
  const unknown = names.find((name) => !known.some((each) => each.name === name));
  if (unknown) throw new KeelsonError(messages.unknown({ name: unknown }));

  const run = presentRun(runs);
  const selected = names.length > 0 || all ? [] : (run?.packet(RouteScoreBreakdown)?.selected ?? []).map(keyOf);
  const wanted = known.filter(
    (each) => names.includes(each.name) || selected.includes(keyOf(each)) || (all && each.kind === 'mcp'),
  );
  const targets = [...new Map(wanted.map((each) => [keyOf(each), each])).values()];
  if (targets.length === 0 && !all) throw new KeelsonError(messages.nothingSelected());

  const probes = await Promise.all(
    targets.map(async (target): Promise<Probe> => {
      // There are targets only where there is an inventory.
      const found = await probeOne(target, inventory as InventoryApi, timeout, context);
      return { kind: target.kind, name: target.name, at: new Date(now()).toISOString(), ...found };
    }),
  );
  remember(
    project.root,
    probes.map((each) => ({ type: 'probed', probe: each })),
  );
  return {
    probes,
    summary: columns(probes.map(({ name, kind, status, detail }) => [name, kind, status, detail])).join('\n'),
  };
}
