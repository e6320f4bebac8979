// What a command's text says about its exit status.

import { anyOf } from './patterns.ts';
import { readSteps, type ShellStep } from './steps.ts';
import { isRunner, lineOf, toolKind } from './tools.ts';

/** `inert` cannot judge anything. `static` reads the code without running it. */
export type StepRole = 'tests' | 'static' | 'inert' | 'other';

const STATIC = anyOf(
  'tsc|vue-tsc|grep|rg|test|\\[|diff|cmp|ls|cat|jq|git|false|exit|return',
  'node (?:--check|-c)|(?:go|cargo) build',
);
const INERT = anyOf('true|:|echo|printf|sleep|set|export|cd|pwd|date|trap|exit 0');
const FILTERS = anyOf('tail|head|tee|cat|less|more|sed|cut|tr|sort|uniq|wc|column|ts|awk(?!.*\\bexit\\b)');
const CALLS_TEST_TASK =
  /^(?:npm|pnpm|yarn|bun|make|just|task|mise|turbo|nx|lerna|run-[sp]|npm-run-all2?)(?! (?:install|add|i) )(?: \S+)* (?:tests?(?:[:_-]\S+)?|t)(?: |$)/;

export function roleOf({ words, input }: Pick<ShellStep, 'words' | 'input'>): StepRole {
  const [line, kind] = [lineOf(words), toolKind(words)];
  if (kind === 'test') return 'tests';
  if (INERT.test(line) || line === 'exit' || (input !== undefined && FILTERS.test(line))) return 'inert';
  return (kind && kind !== 'build') || STATIC.test(line) ? 'static' : 'other';
}

/** A runner, or a call of a script or target that is named for tests. */
export const startsTests = (words: string[]): boolean => isRunner(words) || CALLS_TEST_TASK.test(lineOf(words));

/** Every step at any depth, with those in branches and in the scripts that are called. */
export const everyStep = <Step extends Pick<ShellStep, 'words'> & { within: Step[]; call?: { steps: Step[] } }>(
  steps: Step[],
): Step[] => steps.flatMap((step) => [step, ...everyStep([...step.within, ...(step.call?.steps ?? [])])]);

/** The commands in a text that start tests. One with `hiddenBy` cannot fail the text. `flags` are its shell's. */
export const testStepsIn = (text: string, flags?: string): ShellStep[] =>
  everyStep(readSteps({ text, flags })).filter(({ words }) => startsTests(words));
