// Checks the plugins' entries in a config against their options, for a command that can tell the user.
import { describeProblems, type JsonSchema, KeelsonError, textOf, validate } from '@keelson/protocol';
import { lineOfPath } from '@keelson/workspace';
import { CONFIG_FILE, readConfigText } from './config.ts';
import { complaint } from './config-shape.ts';
import { messages } from './messages.ts';
import type { Settings } from './settings.ts';
import { withSuggestion } from './suggest.ts';

type Path = (string | number)[];

const fieldsOf = (schema: JsonSchema | undefined): Record<string, JsonSchema> | undefined =>
  (schema?.properties ?? (schema?.anyOf as JsonSchema[] | undefined)?.map(fieldsOf).find(Boolean)) as never;

function* unknownKeys(value: unknown, schema: JsonSchema | undefined, path: Path): Iterable<[Path, string[]]> {
  const fields = fieldsOf(schema);
  if (!fields || schema?.additionalProperties || typeof value !== 'object' || !value) return;
  for (const [key, inner] of Object.entries(value)) {
    if (Object.hasOwn(fields, key)) yield* unknownKeys(inner, fields[key], [...path, key]);
    else yield [[...path, key], Object.keys(fields)];
  }
}

/** Throws on a wrong value. An option that a plugin does not have is only a warning: a newer version may have it. */
export async function checkOptions({ project, plugins }: Settings): Promise<string[]> {
  const text = readConfigText(project.root);
  const warnings: string[] = [];
  for (const { source, options, enabled, manifest, load, external } of plugins) {
    if (!enabled || !options) continue;
    const unknown = [...unknownKeys(options, manifest.options, ['plugins', source])].map(([path, known]) => {
      const values = { file: CONFIG_FILE, line: lineOfPath(text, path), key: path.slice(2).join('.'), plugin: source };
      return withSuggestion(textOf(messages.unknownOption(values)), path.at(-1), known);
    });
    // An outside plugin's code runs only under the bus's guard.
    const schema = external ? undefined : (await load()).options;
    const result = schema && (await validate(schema, options));
    const [problem] = result?.ok === false ? result.problems : [];
    if (problem) {
      const path = ['plugins', source, ...problem.path];
      const said = complaint(text, path, describeProblems([{ ...problem, path: path.slice(1) }]));
      const error = new KeelsonError([said, ...unknown].join('\n'));
      throw Object.assign(error, { code: 'kernel.badOptions' });
    }
    warnings.push(...unknown);
  }
  return warnings;
}
