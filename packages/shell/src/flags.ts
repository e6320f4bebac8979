import { lists, type Program } from './program.ts';

export interface Parsed {
  flags: [name: string, value: string | undefined][];
  operands: string[];
  /** How many operands came before `--`; -1 when there is none. */
  divider: number;
}

/** Long flags may be cut short, as getopt and git allow. A whole word is no cut: `--force` is not `--force-with-lease`. */
function isAmong(list: string, flag: string): boolean {
  if (lists(list, flag)) return true;
  if (flag.length < 3 || flag[1] !== '-' || !list.includes(flag)) return false;
  return list.split(' ').some((full) => full.startsWith(flag) && full[flag.length] !== '-');
}

export const has = (parsed: Parsed, list: string): boolean =>
  parsed.flags.some(([name, value]) => isAmong(list, name) && value !== 'false' && value !== 'none');

export const valuesOf = (parsed: Parsed, list: string): string[] =>
  parsed.flags.flatMap(([name, value]) => (value !== undefined && isAmong(list, name) ? [value] : []));

export function parseFlags(args: string[], row: Program): Parsed {
  const valued = `${row.valued ?? ''} ${Object.keys(row.options ?? {}).join(' ')}`;
  const leading = row.ordered || row.commands ? 0 : (row.wraps ?? Number.POSITIVE_INFINITY);
  const parsed: Parsed = { flags: [], operands: [], divider: -1 };
  const { flags, operands } = parsed;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    if (parsed.divider >= 0 || operands.length > leading || arg[0] !== '-' || arg === '-') operands.push(arg);
    else if (arg === '--') parsed.divider = operands.length;
    else if (arg[1] === '-' || row.longFlags) {
      const equals = arg.indexOf('=');
      if (equals > 0) flags.push([arg.slice(0, equals), arg.slice(equals + 1)]);
      else {
        // `--head` may be a flag of its own and no cut of `--header`, so it must not swallow the next flag.
        const takesValue = lists(valued, arg) || (isAmong(valued, arg) && args[at + 1]?.[0] !== '-');
        flags.push([arg, takesValue ? args[++at] : undefined]);
      }
    } else {
      for (let letter = 1; letter < Math.min(arg.length, 64); letter++) {
        const name = `-${arg[letter]}`;
        const takesValue = lists(valued, name);
        flags.push([name, takesValue ? arg.slice(letter + 1) || args[++at] : undefined]);
        if (takesValue) break;
      }
    }
  }
  return parsed;
}
