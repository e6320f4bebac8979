// A check as the flat list of the programs that it comes down to.
import { anyOf, delegationOf, lineOf, readSteps, roleOf, type ShellStep, type StepRole } from '@keelson/shell/checks';
import { fileKind } from '@keelson/workspace';
import { smallFile } from '../discover/manifests.ts';

export interface Step {
  words: string[];
  role: StepRole;
  /** The piece of shell that swallows its exit status. */
  hiddenBy?: string;
  /** It only calls a script, whose steps follow. */
  delegates?: boolean;
  /** Where it runs. Absolute. */
  folder: string;
  /** Every word of the command: the assignments that it inherits, its launchers, its program and arguments. */
  whole: string[];
}

const INTERPRETERS = anyOf('node|tsx|ts-node|python[\\d.]*|ruby|perl|php');

export const stepsOf = (command: string, folder: string): Step[] =>
  readSteps({ text: command, folder }, (step) => delegationOf(step, smallFile)).flatMap(flat);

/** The file that an interpreter is given. */
export const scriptFileOf = (words: string[]): string | undefined =>
  INTERPRETERS.test(lineOf(words)) ? words.slice(1).find((word) => !word.startsWith('-')) : undefined;

function flat(step: ShellStep): Step[] {
  const { words, hiddenBy, folder, call, env, spelling } = step;
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${value.replace(/^(["'])(.*)\1$/s, '$2')}`);
  const whole = [...assignments, ...spelling.values];
  if (call) {
    const role = /^test(?:$|[:-])/.test(call.name ?? '') || fileKind(call.name ?? '') === 'test' ? 'tests' : 'other';
    return [{ words, role, hiddenBy, folder, whole, delegates: !call.partly }, ...call.steps.flatMap(flat)];
  }
  const [role, file] = [roleOf(step), scriptFileOf(words)];
  return [
    { words, hiddenBy, folder, whole, role: role === 'other' && file && fileKind(file) === 'test' ? 'tests' : role },
  ];
}
