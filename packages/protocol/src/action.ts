import * as z from 'zod/mini';
import type { Infer } from './schema.ts';

export const TOOL_KINDS = ['read', 'search', 'edit', 'shell', 'question', 'subagent', 'other'] as const;

/** The capability that a call invokes: an agent or skill by its name, or an MCP server by its. */
export const usesSchema = () => z.object({ kind: z.enum(['agent', 'skill', 'command', 'mcp']), name: z.string() });

const replacementsSchema = () => z.array(z.object({ from: z.string(), to: z.string(), all: z.optional(z.boolean()) }));

const fileEditSchema = () =>
  z.object({
    path: z.string(),
    content: z.optional(z.string()),
    replacements: z.optional(replacementsSchema()),
    removed: z.optional(z.boolean()),
    /** The file's earlier path, when it is moved here. */
    from: z.optional(z.string()),
  });
export type EditedFile = Infer<typeof fileEditSchema>;

/** One call of a host's tool, in words that no host owns. */
export const toolCallSchema = () =>
  z.object({
    id: z.string(),
    /** For a host that gives no id. It starts `id`, and a call's end takes the id of the latest start that has it. */
    signature: z.optional(z.string()),
    /** The host's own name for the tool. */
    tool: z.string(),
    kind: z.enum(TOOL_KINDS),
    /** Absolute paths of the files that a read shows or an edit changes. */
    paths: z.array(z.string()),
    /** The absolute file or folder that a search looks in, where it names one. */
    searched: z.optional(z.string()),
    /** The web pages that a fetch or browser tool shows. A search has none: its results are only snippets. */
    urls: z.optional(z.array(z.string())),
    /** A call of another kind than `shell` may have one too: the command or the query that it amounts to. */
    command: z.optional(z.string()),
    dialect: z.optional(z.enum(['bash', 'powershell', 'sql'])),
    /** Text that the host will later send as a prompt, as if the user had typed it. */
    prompts: z.optional(z.array(z.string())),
    /** The command goes on after the call returns. */
    background: z.optional(z.boolean()),
    /** The host reports no end if the command is still running when the agent moves on. */
    openEnded: z.optional(z.boolean()),
    /** An edit's whole new text, or the pieces that it swaps. Neither is logged. */
    content: z.optional(z.string()),
    replacements: z.optional(replacementsSchema()),
    /** In place of those two, for a patch: what it does to each of `paths`. */
    edits: z.optional(z.array(fileEditSchema())),
    uses: z.optional(usesSchema()),
    /** After a question: what the host says that the user answered to each part, and what they were offered. */
    answers: z.optional(
      z.array(
        z.object({
          id: z.optional(z.string()),
          question: z.string(),
          offered: z.array(z.string()),
          answer: z.string(),
        }),
      ),
    ),
    /** The file is one that the host keeps for itself, such as its plan or memory. */
    hostOwned: z.optional(z.boolean()),
    /** Equal for calls that the model made in one reply. Read only when a call is refused, so it may be a getter. */
    batch: z.optional(z.string()),
  });
export type ToolCall = Infer<typeof toolCallSchema>;

/** Something that happened in a host. */
export const actionSchema = () => {
  const where = {
    host: z.string(),
    session: z.string(),
    cwd: z.string(),
    /** The folder that the session started in, where the payload says. */
    started: z.optional(z.string()),
    subagent: z.optional(z.string()),
  };
  return z.discriminatedUnion('type', [
    z.object({ ...where, type: z.literal('session.start'), source: z.string() }),
    z.object({
      ...where,
      type: z.literal('prompt'),
      id: z.optional(z.string()),
      /** Only ever the user's own words. */
      text: z.string(),
      /** Absolute paths of files that the host showed to the model with the prompt. */
      shown: z.optional(z.array(z.string())),
    }),
    z.object({ ...where, type: z.literal('tool.before'), call: toolCallSchema() }),
    z.object({
      ...where,
      type: z.literal('tool.after'),
      call: toolCallSchema(),
      outcome: z.enum(['ok', 'failed', 'interrupted']),
    }),
    z.object({
      ...where,
      type: z.literal('stop'),
      reply: z.string(),
      /** Other agents are still at work, and their results will wake this one. */
      backgroundWork: z.boolean(),
      /** Commands that still run. One may never end, as a dev server does not, so they are no reason to let a stop through. */
      backgroundCommands: z.optional(z.array(z.string())),
    }),
    z.object({ ...where, type: z.literal('session.end') }),
  ]);
};
export type Action = Infer<typeof actionSchema>;
export type ActionOf<Type extends Action['type']> = Extract<Action, { type: Type }>;

/**
 * Keelson's answer to an action. There is no "allow": that would skip the user's own permission prompt.
 * `halt` refuses the call and hands the turn to the user.
 */
export interface Decision {
  outcome: 'pass' | 'ask' | 'deny' | 'halt';
  /** Why the action did not pass, and how to repair that. */
  reason?: string;
  /** For the agent. */
  context: string[];
  /** For the user. */
  notices: string[];
}
