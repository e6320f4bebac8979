import * as z from 'zod/mini';
import { textSchema } from './message.ts';
import type { Infer } from './schema.ts';

/** The code of the block that holds a stage while the user has not answered. A command then exits with status 3. */
export const CHOICE_PENDING = 'choice_pending';

const optionSchema = () =>
  z.object({
    id: z.string().check(z.minLength(1)),
    /** One to five words. */
    label: textSchema(),
    /** One sentence: what follows from it, and what it costs. */
    description: z.optional(textSchema()),
    /** Code or a sketch, for a host that shows one beside the option. */
    preview: z.optional(z.string()),
  });
export type ChoiceOption = Infer<typeof optionSchema>;

/** A question whose answer changes what the run does. */
export const choiceSchema = () =>
  z.object({
    /** Begins with the plugin's name. One id is answered once in a run, so another subject needs another id. */
    id: z.string().check(z.minLength(1)),
    question: textSchema(),
    /** Best first: the first is the recommended one, and a host that takes only a few drops the last. */
    options: z.array(optionSchema()).check(z.minLength(2)),
    /** It holds nothing up and opens no dialog: it waits for `keelson decide`. Every choice after Review is so. */
    deferred: z.optional(z.boolean()),
  });
export type Choice = Infer<typeof choiceSchema>;

/** What the user was seen to answer. */
export const choiceAnswerSchema = () =>
  z.object({
    choice: z.string(),
    /** Absent when they answered in their own `words`. That approves nothing. */
    option: z.optional(z.string()),
    words: z.optional(z.string()),
    /** `dialog`: the host's question tool. `card`: a reply to a text card. `default`: they said not to be asked. */
    via: z.enum(['dialog', 'card', 'terminal', 'command', 'default']),
    /** The options that they were not shown. */
    omitted: z.optional(z.array(z.string())),
  });
export type ChoiceAnswer = Infer<typeof choiceAnswerSchema>;
