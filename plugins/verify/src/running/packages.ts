// Tools that run one script in each package of a workspace.
import { relative } from 'node:path';
import { delegationOf, everyStep, lineOf, readSteps } from '@keelson/shell/checks';
import { shellWords } from '@keelson/workspace';
import { smallFile } from '../discover/manifests.ts';
import { located } from '../tests/runners.ts';

const TURBO_TASK = /^(\S+:\S+:) cache (?:bypass|miss|hit)\b/gm;

/** Turbo puts a task's name before each of its lines. The first, which says whose they are, keeps it. */
export function withoutTaskNames(output: string): string {
  const names = new Set([...output.matchAll(TURBO_TASK)].map(([, name]) => name));
  if (names.size === 0) return output;
  return output.replace(/^(\S+:)(?: (?!cache )|$)/gm, (whole, name) => (names.has(name) ? '' : whole));
}

/** Those that stop at the first package that fails, with the flag that makes each go on. */
const STOPPING: { tool: RegExp; flag: string; wasCut(output: string): boolean }[] = [
  {
    tool: /^(?:(?:pnpm|yarn|bun) (?:run )?)?turbo /,
    flag: '--continue',
    // Its total leaves out the tasks that it never started.
    wasCut: (output) => /^ *Tasks: +\d+ successful/m.test(output) && !/ in 1 packages?$/m.test(output),
  },
  {
    tool: /^pnpm (?:\S+ )*(?:-r|--recursive|--filter\S*|-F) /,
    flag: '--no-bail',
    wasCut: (output) => output.includes('RECURSIVE_RUN_FIRST_FAIL'),
  },
];

/** Where one package's failure kept others from running, the command that runs them all. */
export function throughAllPackages(command: string, output: string, root: string): string | undefined {
  const { tool, flag } = STOPPING.find(({ wasCut }) => wasCut(output)) ?? {};
  if (!tool || !flag) return undefined;
  const steps = everyStep(readSteps({ text: command, folder: root }, (step) => delegationOf(step, smallFile)));
  const [step, ...others] = steps.filter(({ words }) => tool.test(lineOf(words)));
  if (!step || others.length > 0 || step.words.some((word) => word.startsWith(flag))) return undefined;
  const folder = relative(root, step.folder).replaceAll('\\', '/');
  const [program = '', ...args] = step.spelling.texts;
  // pnpm hands what follows a script's name to that script, and turbo what follows `--`.
  const own = args.length - step.words.length + 1;
  const end = flag === '--no-bail' ? own : args.indexOf('--', own);
  const line = [
    ...Object.entries(step.env).map(([name, value]) => `${name}=${value}`),
    located(program, folder, root),
    ...args.toSpliced(end < 0 ? args.length : end, 0, flag),
  ].join(' ');
  return folder ? `cd ${shellWords([folder])} && ${line}` : line;
}
