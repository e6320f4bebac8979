// `config show` and `config schema`.

import { textOf } from '@keelson/protocol';
import { checkOptions } from '../config-options.ts';
import { configSchema } from '../config-schema.ts';
import type { Invocation, Result } from '../invocation.ts';
import { printError } from '../stdio.ts';

const asJson = (output: unknown, exitCode?: number): Result => ({
  output,
  text: () => JSON.stringify(output, null, 2),
  exitCode,
});

/** The settings in force, with the preset and the defaults filled in. */
export async function show({ settings }: Invocation): Promise<Result> {
  if (settings.broken) throw settings.broken;
  const warnings = [...settings.problems.map(({ reason }) => textOf(reason)), ...(await checkOptions(settings))];
  for (const warning of warnings) printError(`keelson: ${warning}`);
  const { mode, failClosed, language, checks } = settings.project;
  const entries = settings.plugins.map(({ source, enabled, options, defaults }) => {
    const all = { ...(defaults as object), ...(options as object) };
    return [source, enabled && (Object.keys(all).length === 0 || all)];
  });
  return asJson({ mode, failClosed, language, checks, plugins: Object.fromEntries(entries) });
}

export const schema = ({ settings }: Invocation): Result => asJson(configSchema(settings.plugins));
