// The arguments of the MCP tools, under the names that clumsies gave them.
import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const words = () => z.string().check(z.regex(/\S/, 'must not be empty'));
const maybe = () => z.optional(z.string());
const hashes = () => z.optional(z.record(z.string(), z.string()));

export const setupInput = () => z.object({ knownHash: maybe(), knownHashes: hashes() });

export const discoverInput = () =>
  z.object({ kind: z.optional(z.enum(['rule', 'workflow', 'context'])), group: maybe(), query: maybe() });

export const loadInput = () => z.object({ ids: z.array(z.string()).check(z.minLength(1)), knownHashes: hashes() });

export const referInput = () =>
  z.object({
    refs: z
      .array(z.object({ ruleId: z.string(), constraintId: z.string(), ruleHash: maybe(), reason: maybe() }))
      .check(z.minLength(1)),
  });

export const submitInput = () => z.object({ summary: words() });

export const rejectInput = () => z.object({ reason: maybe() });

export function draftInput() {
  const op = <Shape extends z.core.$ZodShape>(shape: Shape) => z.optional(z.object({ ...shape, description: maybe() }));
  const [id, body] = [z.string(), z.string()];
  const tagged = z.strictObject({
    create: op({ path: z.string(), body }),
    update: op({ id, body, expected_hash: maybe(), hash: maybe() }),
    rename: op({ id, new_path: z.string() }),
    delete: op({ id }),
    discard: z.optional(z.object({ id })),
  });
  const shapes =
    'exactly one of create {path such as "style/naming.md", body}, update {id, body, expected_hash?}, rename {id, new_path}, delete {id}, discard {id}';
  return z.object({
    resource: z
      .enum(['rule', 'workflow', 'context', 'mpf'])
      .check(z.describe('rule, workflow, context, or mpf for META_PROMPT.md')),
    // The model is shown one line in place of the whole schema, which every request would pay for.
    op: z.pipe(z.looseObject({}).check(z.describe(shapes)), tagged),
  });
}

export type DraftInput = Infer<typeof draftInput>;
