import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { presentLanguage } from './language.ts';

/**
 * Any Standard Schema validator, or a function that builds one.
 * Prefer the function: a hook then pays only for the schemas that it uses.
 */
export type Schema<Value = unknown> = StandardSchemaV1<unknown, Value> | (() => StandardSchemaV1<unknown, Value>);

/** The value that a schema-building function describes. */
export type Infer<Build extends () => StandardSchemaV1> = StandardSchemaV1.InferOutput<ReturnType<Build>>;

export interface Problem {
  path: (string | number)[];
  message: string;
}

export type Validated<Value> = { ok: true; value: Value } | { ok: false; problems: Problem[] };

export type JsonSchema = Record<string, unknown>;

const build = <Value>(schema: Schema<Value>): StandardSchemaV1<unknown, Value> =>
  '~standard' in schema ? schema : schema();

const WORDINGS: Record<string, () => Promise<{ default: typeof english }>> = {
  'zh-CN': () => import('zod/v4/locales/zh-CN.js'),
  ja: () => import('zod/v4/locales/ja.js'),
  ko: () => import('zod/v4/locales/ko.js'),
};

export async function validate<Value>(schema: Schema<Value>, input: unknown): Promise<Validated<Value>> {
  // zod/mini has no wording of its own, and would call every problem "Invalid input".
  if (!z.config().localeError) z.config(english());
  const standard = build(schema)['~standard'];
  let result = await standard.validate(input);
  if (!result.issues) return { ok: true, value: result.value };
  const wording = await WORDINGS[presentLanguage()]?.();
  if (wording) {
    z.config(wording.default());
    const worded = await standard.validate(input);
    z.config(english());
    if (worded.issues) result = worded;
  }
  const problems = result.issues.map(({ message, path = [] }) => ({
    message: message.replace(/^Invalid (input|option): /, ''),
    path: path.map((step) => (typeof step === 'object' ? step.key : step)).filter((key) => typeof key !== 'symbol'),
  }));
  return { ok: false, problems };
}

export const describeProblems = (problems: Problem[]): string =>
  problems
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');

/** A validator that cannot describe itself is described as any object. */
export function jsonSchemaOf(schema: Schema): JsonSchema {
  const built = build(schema);
  if ('_zod' in built) return z.toJSONSchema(built as z.ZodMiniType, { io: 'input', unrepresentable: 'any' });
  const converter = (built['~standard'] as Partial<StandardJSONSchemaV1.Props>).jsonSchema;
  return converter?.input({ target: 'draft-2020-12' }) ?? { type: 'object' };
}
