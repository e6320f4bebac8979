import { deepStrictEqual, equal, match, ok } from 'node:assert/strict';
import type { RunView } from '@keelson/contracts/kernel';
import { type Decision, packetName, type Stage, textOf } from '@keelson/protocol';
import { type AnyPlugin, type Files, Harness, type HarnessSetup, type Step } from './harness.ts';

export { type Files, Harness, type HarnessSetup, type Step };

/** One row of a test table: either `steps` in a host, or a `request` from the command line with its `changes`. */
export interface Case extends HarnessSetup {
  name: string;
  steps?: Step[];
  request?: string;
  changes?: Files;
  /** The last stage to run. After `steps`, no further stage runs unless this is given. */
  through?: Stage;

  /** The codes of every objection that stood, in order. A case that leaves this out expects none. */
  objections?: string[];
  /** The decision on the last step. */
  outcome?: Decision['outcome'];
  /** The code of every finding, in order. */
  findings?: string[];
  /** By packet name: fields that its data must have, or `not_required`. */
  provided?: Record<string, unknown>;
  /** Matched against all that the agent, or the user, was told. */
  context?: RegExp;
  notices?: RegExp;
  /** A case that leaves this out expects no plugin to fail. */
  degraded?: boolean;
}

/** Runs one case against the real kernel, and throws when an expectation fails. */
export async function runCase(plugins: AnyPlugin[], row: Case): Promise<void> {
  const harness = new Harness(plugins, row);
  try {
    if (!row.steps) return judge(await harness.govern(row.request ?? 'Make the change', row.changes, row.through), row);
    const decisions = await harness.play(row.steps);
    const run = await harness.run();
    if (row.through) await run.advance(row.through);
    judge(run, row);
    if (row.outcome) equal(decisions.at(-1)?.outcome, row.outcome);
  } finally {
    harness.dispose();
  }
}

/** Registers each case with `test`, which may be vitest's, jest's or node:test's. */
export function testPlugin(
  test: (name: string, body: () => Promise<void>) => unknown,
  plugins: AnyPlugin[],
  cases: Case[],
): void {
  for (const row of cases) test(row.name, () => runCase(plugins, row));
}

function judge(run: RunView, row: Case): void {
  const { degraded, findings, packets } = run.state;
  const entries = run.entries();
  equal(degraded.length > 0, row.degraded ?? false, `degraded: [${degraded.map(({ reason }) => textOf(reason))}]`);

  const stood = entries.flatMap((entry) =>
    entry.type === 'objection' && entry.ruling !== 'waived' && entry.ruling !== 'observed' ? [entry.block.code] : [],
  );
  deepStrictEqual(stood, row.objections ?? []);
  if (row.findings)
    deepStrictEqual(
      findings.map(({ finding }) => finding.code),
      row.findings,
    );
  for (const [name, expected] of Object.entries(row.provided ?? {})) {
    const found = Object.values(packets).find(({ type }) => packetName(type) === name);
    ok(found, `${name} was not provided`);
    deepStrictEqual(found.status === 'not_required' ? found.status : partOf(found.data, expected), expected);
  }
  for (const [type, pattern] of [
    ['context', row.context],
    ['notice', row.notices],
  ] as const) {
    const told = entries.flatMap((entry) => (entry.type === type ? [textOf(entry.text)] : []));
    if (pattern) match(told.join('\n'), pattern);
  }
}

/** `actual`, with only the fields that `shape` has. */
function partOf(actual: unknown, shape: unknown): unknown {
  if (typeof actual !== 'object' || typeof shape !== 'object' || !actual || !shape) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => partOf(item, Reflect.get(shape, index)));
  return Object.fromEntries(Object.entries(shape).map(([key, part]) => [key, partOf(Reflect.get(actual, key), part)]));
}
