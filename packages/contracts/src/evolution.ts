import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';
import type { Advice, Work } from './rules.ts';

/** The kinds of gap that a run can show. Each has its own place where the lesson belongs. */
export const EVOLUTION_GAPS = ['prompt', 'agent_boundary', 'capability', 'dependency', 'runtime_os', 'scar'] as const;
export const SCAR_TYPES = ['overstep', 'boundary-violation', 'process-gap', 'false-positive'] as const;
export const SCAR_IMPACTS = ['none', 'degraded', 'recovered', 'critical'] as const;

export const EvolutionWritebackPacket = definePacket({
  id: 'keelson.dev/evolutionWritebackPacket/v1',
  stage: 'Evolution',
  schema: () =>
    z.object({
      writebackDecision: z.enum(['writeback', 'none-with-reason']),
      reason: z.string(),
      nextRunReuseKey: z.string(),
      /** Where each lesson belongs: a project path, or the name of a packet or table. */
      targets: z.optional(z.array(z.object({ gap: z.enum(EVOLUTION_GAPS), target: z.string(), about: z.string() }))),
      /** The approved scars that the run was warned of. */
      recalled: z.optional(z.array(z.string())),
    }),
});

export const ScarPacket = definePacket({
  id: 'keelson.dev/scarPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () =>
    z.object({
      failurePattern: z.string(),
      preventionRule: z.string(),
      /** A shell command that fails while the mistake is there. Null when only a gate can see the mistake. */
      test: z.nullable(z.string()),
      nextRunReuseKey: z.string(),
      /** What `keelson scar approve` takes. */
      id: z.optional(z.string()),
      type: z.optional(z.enum(SCAR_TYPES)),
      impact: z.optional(z.enum(SCAR_IMPACTS)),
      /** `proposed`: it has no effect until a person approves it. */
      status: z.optional(z.enum(['proposed', 'approved'])),
      trigger: z.optional(z.enum(['halt', 'repeated_check', 'blocked'])),
      /** The project paths that it is about. */
      files: z.optional(z.array(z.string())),
    }),
});

export interface ScarsApi {
  /** The approved scars that match. */
  forWork(work: Work): Promise<Advice[]>;
  /** Whether `scar propose` was called in that run, and the user has not rejected its scar. */
  wasProposedIn(run: string): Promise<boolean>;
}
export const Scars = defineService<ScarsApi>('keelson.dev/scars/v1');

export const SCAR_COMMANDS = { list: 'scar list' } as const;
