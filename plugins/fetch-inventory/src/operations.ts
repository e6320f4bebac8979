import {
  CAPABILITY_KINDS,
  capabilitySchema,
  dependencySchema,
  retrievalSchema,
  searchLogSchema,
} from '@keelson/contracts/fetch-inventory';
import { defineOperation, type Infer, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import { jsonSchemaOf, type Schema, TERMINAL } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

export const outputSchema = () =>
  z.object({
    capabilities: z.array(capabilitySchema()),
    searchLog: searchLogSchema(),
    warnings: z.array(z.string()),
    globalScan: z.enum(['cached', 'scanned', 'expired']),
    dependencies: z.array(dependencySchema()),
    retrieval: retrievalSchema(),
  });
export type Output = Infer<typeof outputSchema>;

/** It describes the output and does not check it, which for thousands of entries takes longer than the scan. */
const described: Schema<Output> = () => {
  const json = () => jsonSchemaOf(outputSchema);
  const standard = {
    version: 1,
    vendor: 'keelson',
    validate: (value: unknown) => ({ value: value as Output }),
    jsonSchema: { input: json, output: json },
  } as const;
  return { '~standard': standard };
};

const NAMES_SHOWN = 8;

function present({ capabilities, searchLog, warnings, dependencies }: Output): string {
  const kinds = CAPABILITY_KINDS.flatMap((wanted) => {
    const names = capabilities.filter(({ kind }) => kind === wanted).map(({ name }) => name);
    const shown = [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ['…'] : [])];
    return names.length > 0 ? [[wanted, String(names.length).padStart(4), shown.join(', ')]] : [];
  });
  const unfit = dependencies
    .filter(({ score, suggestion }) => score <= 50 && suggestion)
    .map(({ name, score, reasons: [why = ''], suggestion = '' }) => messages.unfit({ name, score, why, suggestion }));
  const found = searchLog.filter(({ status }) => status === 'found').length;
  const total = messages.total({ count: capabilities.length, found, sources: searchLog.length });
  const lines = [...unfit, ...warnings.map((why) => messages.warning({ why })), total];
  return [columns(kinds), lines.map((line) => textOf(line))].flat().join('\n');
}

export const inventory = defineOperation<{ refresh?: boolean; host?: string }, Output, Options>({
  name: 'inventory',
  summary: 'List the agents, skills, commands, hooks, MCP servers and scripts in the project and your home folder',
  input: () =>
    z.object({
      refresh: z.optional(z.boolean()).check(z.describe('Read the home folder again, ignoring the cache')),
      host: z
        .optional(z.enum(['claude', 'codex', 'cursor', 'openclaw']))
        .check(z.describe('The host whose ways to find facts are listed')),
    }),
  output: described,
  run: async ({ refresh, host = TERMINAL }, context) => (await import('./service.ts')).listing(context, host, refresh),
  present,
});
