import { definePacket, MODES, ORIGINS } from '@keelson/protocol';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';

/** The terms on which files may change in this run. */
export const ExecutionGatePacket = definePacket({
  id: 'keelson.dev/executionGatePacket/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      mode: z.enum(MODES),
      route: z.enum(['compact', 'planned', 'plan_required', 'work_order']),
      /** A file outside the plan is refused, and not only noted. */
      plannedFilesOnly: z.optional(z.boolean()),
    }),
});

/** Packets about files. Those about capabilities are in inventory.ts. */
export const FileChangeFactCard = definePacket({
  id: 'keelson.dev/fileChangeFactCard/v1',
  stage: 'Fetch',
  optional: true,
  schema: () =>
    z.object({
      files: z.array(
        z.object({
          path: z.string(),
          purpose: z.string(),
          purposeOrigin: z.enum(ORIGINS),
          planned: z.boolean(),
          existed: z.boolean(),
          /** Null where no hook could see the reads. */
          readFirst: z.nullable(z.boolean()),
          /** Files that use this one. Null where no graph could say. */
          consumers: z.nullable(z.array(z.string())),
          /** Other files that define a name that this one defines. */
          overlap: z.nullable(z.array(z.string())),
        }),
      ),
    }),
});

/** More rows for the gates' table of programs, by program name. */
export const ShellPrograms = defineService<Record<string, unknown>>('keelson.dev/shellPrograms/v1');

/** The codes of the objections to a command that cannot be undone, and to a change that needs a plan first. */
export const DESTRUCTIVE = 'destructive';
export const PLAN_REQUIRED = 'plan_required';

/** The code of the stop gate's objection. */
export const UNFINISHED = 'unfinished';

/** The command that judges a shell command by itself, with no run. */
export const INSPECT = 'inspect';
export interface Inspected {
  effect: string;
  verdict: 'pass' | 'ask' | 'deny';
  reasons: { code: string; message: string }[];
}
