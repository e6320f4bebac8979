import { Harness, type HarnessSetup, type Step } from '@keelson/plugin-kit/testing';
import { onTestFinished } from 'vitest';
import rules from '../src/index.ts';

/** A project whose library holds `library`, by paths within it. */
export function projectWith(
  library: Record<string, string>,
  setup: HarnessSetup = {},
  plugins: { name: string }[] = [],
) {
  const own = Object.entries(library).map(([path, text]) => [`.keelson/rules/${path}`, text]);
  const harness = new Harness([rules, ...plugins], { ...setup, files: { ...Object.fromEntries(own), ...setup.files } });
  onTestFinished(() => harness.dispose());
  const cwd = harness.project.root;
  return Object.assign(harness, {
    /** What the agent is told at each step. */
    told: async (steps: Step[], session?: string) =>
      (await harness.play(steps, session)).map(({ context }) => context.join('\n')),
    ask: async (verb: string, input: unknown = {}, session?: string) =>
      (await harness.call(`rules ${verb}`, input, session)).output,
    compact: () => harness.handle({ host: 'test', session: 'session', cwd, type: 'session.start', source: 'compact' }),
  });
}

export const rule = (fields: string, body = 'Do it so.') => `---\n${fields}\n---\n${body}\n`;
