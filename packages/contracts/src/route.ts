import { definePacket, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';

export * from './route/board.ts';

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
    /** `path` is that of its definition, which a built-in owner lacks. A host starts it as the subagent `callAs`. */
    owner: z.optional(
      z.object({ name: z.string(), brief: z.string(), path: z.optional(z.string()), callAs: z.optional(z.string()) }),
    ),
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

/** A capability, with the name that the host calls it by when the host can call it. */
const selectionSchema = () =>
  z.object({ kind: z.string(), name: z.string(), path: z.string(), callAs: z.optional(z.string()) });
export type Selection = Infer<typeof selectionSchema>;

export const RouteScoreBreakdown = definePacket({
  id: 'keelson.dev/routeScoreBreakdown/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      /** Null when nothing is to be built, or nothing fits. */
      owner: z.nullable(z.object({ name: z.string(), brief: z.string() })),
      weapon: z.nullable(z.string()),
      score: z.number(),
      band: z.string(),
      dimensions: z.array(z.object({ name: z.string(), weight: z.number(), score: z.number(), fact: z.string() })),
      /** The owner and its weapon. */
      selected: z.optional(z.array(selectionSchema())),
      /** How the route was settled, and the real options where there were several. */
      branching: z.optional(
        z.object({
          state: z.enum(['eligible', 'no_branching_choice', 'awaiting_user', 'user_choice', 'agent_choice']),
          reason: z.string(),
          options: z.array(z.object({ name: z.string(), score: z.number(), pro: z.string(), con: z.string() })),
        }),
      ),
      /** The owner has to do the work as a subagent. Otherwise the main thread may, under the owner's brief. */
      mustDispatch: z.optional(z.boolean()),
      /** What the agent is told in answer to its plan. It is empty where the route changes nothing for the agent. */
      advice: z.optional(z.array(z.string())),
    }),
});

export const DEGRADATION_REASONS = ['tool_limitation', 'no_matching_owner', 'permission_blocked'] as const;

export const CapabilityGapPacket = definePacket({
  id: 'keelson.dev/capabilityGapPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () =>
    z.object({
      currentAgentsChecked: z.number(),
      currentProvidersChecked: z.number(),
      gapDecision: z.enum([
        'create_skill',
        'create_agent',
        'create_script',
        'create_mcp_provider',
        'worker_task_only',
        'blocked_or_needs_approval',
      ]),
      reason: z.string(),
      /** The field outside software that the task belongs to, if any. */
      subject: z.optional(z.string()),
      /** The existing owner to extend, in place of a new one. */
      upgrade: z.optional(z.string()),
      /** Earlier runs that met a gap like this one. */
      recurrences: z.optional(z.number()),
      degradationReason: z.optional(z.enum(DEGRADATION_REASONS)),
      nextAction: z.optional(z.string()),
    }),
});
