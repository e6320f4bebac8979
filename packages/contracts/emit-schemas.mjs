// Writes the shared packets as JSON Schema, for readers that are not written in TypeScript.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { jsonSchemaOf } from '@keelson/protocol';
import { planSchema } from './dist/spine.js';

const dist = new URL('dist/', import.meta.url);
const schemas = { plan: planSchema };
for (const owner of readdirSync(dist).filter((file) => file.endsWith('.js'))) {
  for (const { id, schema } of Object.values(await import(new URL(owner, dist)))) {
    if (id && schema) schemas[id.split('/').slice(1).join('.')] = schema;
  }
}

const folder = new URL('schemas/', dist);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(jsonSchemaOf(schema), null, 2)}\n`);
}
