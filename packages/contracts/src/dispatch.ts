import { type DataOf, definePacket, type Infer, type Packet, type RunKind } from '@keelson/protocol';
import * as z from 'zod/mini';
import type { RunView } from './kernel/plugin.ts';

export * from './dispatch/guidance.ts';
export * from './dispatch/lanes.ts';

/** What a person asked for on the command line. Its checks must pass whatever the base did. */
export const WorkOrderPacket = definePacket({
  id: 'keelson.dev/workOrderPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: () =>
    z.object({
      /** The worker's command, or the name of the host that is the worker. */
      exec: z.optional(z.string()),
      checks: z.array(z.string()),
      /** No command that the project names may run. */
      reviewOnly: z.optional(z.boolean()),
      /** Choices are put to the person. Otherwise each takes its recommended option. */
      asks: z.optional(z.boolean()),
    }),
});

/** `inputTokens` includes `cachedTokens`. There is no cost where the host gives none and no price is configured. */
export const usageSchema = () =>
  z.object({
    inputTokens: z.number(),
    cachedTokens: z.number(),
    outputTokens: z.number(),
    costUsd: z.optional(z.number()),
  });
export type Usage = Infer<typeof usageSchema>;

const validationSchema = () =>
  z.object({ attempt: z.number(), passed: z.boolean(), violationDetail: z.optional(z.string()) });

export const ATTEMPT_OUTCOMES = [
  'running',
  'passed',
  'check_failed',
  'invalid_output',
  'outside_files',
  'overwrote',
  'crashed',
  'timed_out',
  'interrupted',
] as const;

const attemptSchema = () =>
  z.object({
    attempt: z.number(),
    outcome: z.enum(ATTEMPT_OUTCOMES),
    /** ISO times. An attempt that is running, or whose coordinator was killed, has no end. */
    startedAt: z.string(),
    endedAt: z.optional(z.string()),
    /** The machine that ran it, when that is not this one. */
    place: z.optional(z.string()),
    exitCode: z.optional(z.nullable(z.number())),
    usage: z.optional(usageSchema()),
    /** What the worker's own hooks saw: completed calls by kind, and how many they refused. */
    toolCalls: z.optional(z.record(z.string(), z.number())),
    refusedCalls: z.optional(z.number()),
    /** Project paths of its output, and of its change where that was not accepted. */
    outputFile: z.optional(z.string()),
    patch: z.optional(z.string()),
  });
export type LaneAttempt = Infer<typeof attemptSchema>;

/** One task's history. Dispatch logs it whole, as the record `lane:<task>`, each time that it changes. */
export const laneSchema = () =>
  z.object({
    v: z.literal(1),
    task: z.string(),
    subject: z.string(),
    /** `skipped`: a lane that it waits for did not end well. */
    status: z.enum(['waiting', 'running', 'done', 'failed', 'skipped', 'interrupted']),
    /** A host's name, `command`, `subagent` or `main-thread`. */
    worker: z.string(),
    /** The lanes that it waits for. */
    after: z.array(z.string()),
    startedAt: z.optional(z.string()),
    endedAt: z.optional(z.string()),
    attempts: z.array(attemptSchema()),
    /** Of all attempts. */
    usage: z.optional(usageSchema()),
    files: z.array(z.string()),
    schemaValidationAttempts: z.optional(z.array(validationSchema())),
    /** The answer that passed the task's `output` schema. */
    output: z.optional(z.unknown()),
    /** Where its change is kept, when the run did not apply it. */
    patch: z.optional(z.string()),
  });
export type Lane = Infer<typeof laneSchema>;

/** This session is a worker of another run, which reviews and verifies the work and has asked all that needed asking. */
export const LaneAssignmentPacket = definePacket({
  id: 'keelson.dev/laneAssignmentPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: () => z.object({ run: z.string(), task: z.string() }),
});

export const WorkerResultPackets = definePacket({
  id: 'keelson.dev/workerResultPackets/v1',
  stage: 'Execution',
  schema: () =>
    z.array(
      z.object({
        task: z.string(),
        attempt: z.number(),
        status: z.enum(['completed', 'unchanged', 'failed']),
        fileCompletionList: z.array(z.object({ path: z.string(), status: z.string() })),
        schemaValidationAttempts: z.optional(z.array(validationSchema())),
        usage: z.optional(usageSchema()),
        /** The hash of what its worker was told about how to work. It holds for the whole run. */
        capabilityProfileId: z.optional(z.string()),
      }),
    ),
});

export const WorkerExecutionEvidence = definePacket({
  id: 'keelson.dev/workerExecutionEvidence/v1',
  stage: 'Execution',
  schema: () =>
    z.object({
      /** Completed tool calls that hooks saw, by kind. */
      toolCalls: z.record(z.string(), z.number()),
      commands: z.array(
        z.object({
          task: z.string(),
          attempt: z.number(),
          command: z.string(),
          exitCode: z.nullable(z.number()),
          timedOut: z.boolean(),
          durationMs: z.number(),
          outputFile: z.string(),
        }),
      ),
      /** `degraded`: tasks that could have run side by side did not. */
      fanOut: z.optional(z.enum(['not_required', 'parallel', 'degraded'])),
      usage: z.optional(usageSchema()),
    }),
});

/** The run is a `keelson check`: it judges a change that is already made, and has no worker or agent to tell anything. */
export const isBareDiff = ({ state }: Pick<RunView, 'state'>): boolean => state.kind === 'check';

/** The kind that a packet shows a run to be of. */
export function kindShownBy({ type, status, data }: Packet): RunKind | undefined {
  if (status !== 'present') return undefined;
  if (type === LaneAssignmentPacket.id) return 'lane';
  if (type === WorkOrderPacket.id)
    return (data as DataOf<typeof WorkOrderPacket>).exec === undefined ? 'check' : 'order';
  return undefined;
}

/** The code for a file that a worker changed and was not given. */
export const OUTSIDE_LANE = 'outside_lane';

/** Whether a `keelson run` applied its work to the project, and the tree that this gave. */
export const deliveryOf = ({ state }: Pick<RunView, 'state'>): { delivered?: boolean; tree?: string } =>
  state.records.dispatch ?? {};
