import * as z from 'zod/mini';
import { blockSchema } from '../finding.ts';
import { definePacket } from '../packet.ts';
import type { Infer } from '../schema.ts';
import { MODES } from '../vocabulary.ts';

export const DispatchBoard = definePacket({
  id: 'keelson.dev/dispatchBoard/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      /** Who does the work: the agent that the user is talking to, or a command that Keelson starts. */
      carrier: z.enum(['main-thread', 'command']),
      owner: z.nullable(z.string()),
      lanes: z.array(z.object({ id: z.string(), tasks: z.array(z.string()) })),
    }),
});

export const workerTaskSchema = () =>
  z.object({
    id: z.string(),
    subject: z.string(),
    files: z.array(z.string()),
    dependsOn: z.array(z.string()),
    exec: z.optional(z.string()),
    check: z.optional(z.string()),
    /** A JSON Schema for the worker's answer. */
    output: z.optional(z.record(z.string(), z.unknown())),
    /** It drives a browser, so no other such task runs beside it. */
    browser: z.optional(z.boolean()),
    /** Seconds. It only decides which ready task starts first. */
    estimate: z.optional(z.number()),
    /** Earlier tasks that it waits for because they share a file. */
    sharesFilesWith: z.optional(z.array(z.string())),
    /** Tasks of one group can run at the same time. */
    parallelGroup: z.optional(z.number()),
    /** The task that gets a failure of the merged work which names no other. */
    mergeOwner: z.optional(z.string()),
  });
export type WorkerTask = Infer<typeof workerTaskSchema>;

export const WorkerTaskPackets = definePacket({
  id: 'keelson.dev/workerTaskPackets/v1',
  stage: 'Thinking',
  schema: () => z.array(workerTaskSchema()),
});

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

/** The agent met one block three times, and the turn went back to the user. */
export const HookFailurePacket = definePacket({
  id: 'keelson.dev/hookFailurePacket/v1',
  stage: 'Execution',
  optional: true,
  schema: () => z.object({ block: blockSchema(), times: z.number() }),
});
