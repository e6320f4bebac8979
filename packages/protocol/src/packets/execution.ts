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
    }),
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
    }),
});

/** The agent met one block three times, and the turn went back to the user. */
export const HookFailurePacket = definePacket({
  id: 'keelson.dev/hookFailurePacket/v1',
  stage: 'Execution',
  optional: true,
  schema: () => z.object({ block: blockSchema(), times: z.number() }),
});
