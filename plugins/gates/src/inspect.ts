import { defineMessages, defineOperation, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import type { Effect } from '@keelson/shell';
import { pathWithin } from '@keelson/workspace';
import * as z from 'zod/mini';
import type { Options } from './options.ts';

interface Inspection {
  effect: Effect;
  writes: string[];
  reads: string[];
  /** The files of which a copy would be kept first. */
  copies: string[];
  verdict: 'pass' | 'ask' | 'deny';
  reasons: { code: string; message: string }[];
}

const labels = defineMessages('gates.inspect', {
  effect: 'effect',
  writes: 'writes',
  copies: 'copies first',
  verdict: 'verdict',
});

const input = () =>
  z.object({
    command: z.string().check(z.describe('the command, as one argument')),
    dialect: z.optional(z.enum(['bash', 'powershell'])),
  });

export const inspect = defineOperation<z.infer<ReturnType<typeof input>>, Inspection, Options>({
  name: 'inspect',
  summary: 'Say what a shell command would do, and what the gates make of it, without running it',
  input,
  args: ['command'],
  batch: true,
  async run({ command, dialect }, context) {
    const { project } = context;
    const cwd = pathWithin(project.root, process.cwd()) === undefined ? project.root : process.cwd();
    const { judgeCommand } = await import('./rules/indirect.ts');
    const { reach, raised } = await judgeCommand({ command, dialect }, cwd, context);
    const shown = (paths: string[]): string[] => [
      ...new Set(paths.map((path) => (pathWithin(project.root, path) ?? path) || '.')),
    ];
    return {
      effect: reach.shell?.effect ?? 'unknown',
      writes: shown(reach.targets.map(({ path }) => path)),
      reads: shown(reach.shell?.reads ?? []),
      copies: raised.length > 0 ? [] : shown(reach.shell?.copies.map(({ path }) => path) ?? []),
      verdict: raised[0] ? (raised[0].verdict ?? 'deny') : 'pass',
      reasons: raised.map(({ code, message }) => ({ code, message: textOf(message) })),
    };
  },
  present: ({ effect, writes, copies, verdict, reasons }) =>
    columns([
      [textOf(labels.effect()), effect],
      ...(writes.length > 0 ? [[textOf(labels.writes()), writes.join(', ')]] : []),
      ...(copies.length > 0 ? [[textOf(labels.copies()), copies.join(', ')]] : []),
      [textOf(labels.verdict()), verdict],
      ...reasons.map(({ code, message }) => ['', `${message} (${code})`]),
    ]).join('\n'),
});
