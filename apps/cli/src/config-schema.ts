// The config as JSON Schema, for editors. It covers the options of every plugin that the project can use.
import type { Manifest } from '@keelson/contracts/kernel';
import type { JsonSchema } from '@keelson/protocol';
import { CONFIG_VERSION } from './config.ts';
import { CHOICES } from './config-shape.ts';

const SWITCH = { type: 'boolean' };

function entrySchema({ description, options }: Manifest): JsonSchema {
  const { $schema: _, ...own } = options ?? { type: 'object' };
  const properties = {
    enabled: { ...SWITCH, description: 'false switches it off and keeps its options' },
    ...(own.properties as object),
  };
  return {
    description,
    anyOf: [SWITCH, { ...(options?.properties ? { additionalProperties: false } : {}), ...own, properties }],
  };
}

export const configSchema = (plugins: { source: string; manifest: Manifest }[]): JsonSchema => ({
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Keelson config',
  type: 'object',
  allowComments: true,
  allowTrailingCommas: true,
  additionalProperties: false,
  properties: {
    $schema: { type: 'string' },
    version: { const: CONFIG_VERSION, description: 'The format of this file' },
    preset: { enum: CHOICES.preset, description: 'A starting point. The other settings go on top of it' },
    mode: { enum: CHOICES.mode, default: 'balanced', description: 'How much to enforce' },
    failClosed: { ...SWITCH, description: 'Refuse changes while Keelson or a gate is failing. On in strict mode' },
    language: {
      type: 'string',
      examples: ['en', 'zh-CN', 'ja', 'ko'],
      description: 'The language to speak. The default follows your prompts',
    },
    checks: {
      type: 'array',
      items: { type: 'string', minLength: 1 },
      description: 'Commands that must pass. The default is to discover them',
    },
    plugins: {
      type: 'object',
      description: 'By name, path or package: true, false, or options',
      properties: Object.fromEntries(plugins.map(({ source, manifest }) => [source, entrySchema(manifest)])),
      additionalProperties: { anyOf: [SWITCH, { type: 'object' }] },
    },
  },
});
