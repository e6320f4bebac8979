import { type Context, type Infer, type RunContext, ShellPrograms } from '@keelson/plugin-kit';
import { type Program, programFaults } from '@keelson/shell';
import * as z from 'zod/mini';

export const STRICT_RULES = [
  'planAlways',
  'plannedFilesOnly',
  'cleanTree',
  'pushed',
  'codesearchOnly',
  'evidenceFirst',
] as const;

export const optionsSchema = () =>
  z.strictObject({
    /** Each rule of strict mode, switched on or off alone. */
    strict: z.optional(z.partialRecord(z.enum(STRICT_RULES), z.boolean())),
    /** Checked row by row where they are used: one bad row must not take every gate down. */
    programs: z.optional(z.record(z.string(), z.unknown())),
  });

export type Options = Infer<typeof optionsSchema>;
export type Gates = RunContext<Options>;

export const enforces = ({ options, project }: Context<Options>, rule: (typeof STRICT_RULES)[number]): boolean =>
  options.strict?.[rule] ?? project.mode === 'strict';

/** The rows that a plugin or the project adds to the table of programs. */
export async function addedPrograms(
  context: Context<Options>,
): Promise<{ rows: Record<string, Program>; problems: string[] }> {
  const [rows, problems]: [Record<string, Program>, string[]] = [{}, []];
  for (const [name, row] of Object.entries({
    ...(await context.service(ShellPrograms)),
    ...context.options.programs,
  })) {
    if (programFaults(row).length === 0) rows[name] = row as Program;
    else problems.push(...(await import('./program-faults.ts')).describeFaults(row).map((said) => `${name}: ${said}`));
  }
  return { rows, problems };
}
