// What a config may hold, and what is said when it holds something else.
import { describeProblems, KeelsonError, MODES, textOf, validate } from '@keelson/protocol';
import { lineOfPath, parseJsonc } from '@keelson/workspace';
import * as z from 'zod/mini';
import { CONFIG_FILE, CONFIG_VERSION, type Config, type Preset } from './config.ts';
import { messages } from './messages.ts';
import { PRESETS, withPreset } from './presets.ts';
import { withSuggestion } from './suggest.ts';

export const CHOICES = { mode: MODES, preset: Object.keys(PRESETS) as Preset[] };

const oneOf = <Word extends string>(words: readonly Word[]) =>
  z.optional(z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(words)));

const shape = () => ({
  $schema: z.optional(z.string()),
  version: z.optional(z.literal(CONFIG_VERSION, textOf(messages.newerConfig({ version: CONFIG_VERSION })))),
  preset: oneOf(CHOICES.preset),
  mode: oneOf(CHOICES.mode),
  failClosed: z.optional(z.boolean()),
  language: z.optional(z.string()),
  checks: z.optional(z.array(z.string().check(z.trim(), z.minLength(1)))),
  plugins: z.optional(
    z.record(z.string(), z.union([z.boolean(), z.record(z.string(), z.unknown())], textOf(messages.notAnEntry()))),
  ),
});

/** A sentence on the value at `path`, with its line. */
export const complaint = (text: string, path: (string | number)[], problem: string): string =>
  textOf(messages.badConfig({ file: CONFIG_FILE, line: lineOfPath(text, path), problem }));

/** With its preset filled in. */
export async function configIn(text: string): Promise<Config> {
  const value = parseJsonc(text, CONFIG_FILE) as Record<string, unknown> | undefined;
  if (value === undefined) return {};
  const refuse = (
    path: (string | number)[],
    problem: string,
    typed?: unknown,
    known: readonly string[] = [],
  ): never => {
    const message = messages.badConfig({ file: CONFIG_FILE, line: lineOfPath(text, path), problem });
    const sentence = withSuggestion(textOf(message), typed, known);
    throw Object.assign(new KeelsonError(message), { message: sentence });
  };
  const settings = shape();
  const result = await validate(z.object(settings), value);
  if (!result.ok) {
    const path = result.problems[0]?.path ?? [];
    const key = path[0] as keyof typeof CHOICES;
    return refuse(path, describeProblems(result.problems.slice(0, 1)), value?.[key], CHOICES[key]);
  }
  const key = Object.keys(value).find((name) => !Object.hasOwn(settings, name));
  if (key === undefined) return withPreset(result.value);
  const known = Object.keys(settings).slice(2);
  return refuse([key], textOf(messages.unknownKey({ key, known: known.join(', ') })), key, known);
}
