// Writes the protocol as JSON Schema, for readers that are not written in TypeScript.
import { mkdirSync, writeFileSync } from 'node:fs';
import * as protocol from './dist/index.js';

const schemas = {
  action: protocol.actionSchema,
  entry: protocol.entrySchema,
  finding: protocol.findingSchema,
  objection: protocol.objectionSchema,
};
for (const { id, schema } of [protocol.HookFailurePacket, protocol.OutputLanguagePacket]) {
  schemas[id.split('/').slice(1).join('.')] = schema;
}

const folder = new URL('dist/schemas/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(protocol.jsonSchemaOf(schema), null, 2)}\n`);
}
