// What a shell command of the agent's can have done, from its text.
import { CHECK_KINDS, type CheckKind } from '@keelson/contracts/verify';
import { everyStep, lineOf, readSteps, roleOf, type ShellStep, startsTests, toolKind } from '@keelson/shell/checks';
import type { Deed } from './facts.ts';

export interface Reading {
  /** The checks that it may have run. A script that is not named for one may run any. */
  mayRun: CheckKind[];
  /** The one check whose failure its own failure means. */
  stands?: CheckKind;
  /** It may have done work that no file in the project shows. */
  hasEffects: boolean;
  commits: boolean;
  pushes: boolean;
}

const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|make|just|task|mise|turbo|nx|rake|poe|hatch|pdm|deno)\b/;
const TASKS: [CheckKind, RegExp][] = [
  ['types', / (?:type-?check|check[:-]types|types|tsc)(?:[:\s]|$)/],
  ['lint', / lint(?:[:_\s-]|$)/],
  ['format', / (?:format|fmt)(?:[:_\s-]|$)/],
  ['build', / (?:build|compile)(?:[:_\s-]|$)/],
];
const ONLY_LOOKS =
  /^(?:find|fd|head|tail|wc|sort|uniq|tree|which|stat|file|nl|less|awk|cut|tr|sed -n|keelson|git (?:-\S+ )*(?:status|diff|log|show|blame|grep|ls-files|rev-parse))(?: |$)/;
/** Shell that could not be read, a script or container, a git hook, or anything that is named for checking. */
const MAY_CHECK =
  /^$|^(?:(?:ba|z)?sh|pwsh|docker|ssh|gh|bazel|cmake|git (?:commit|push))\b|^\S+\.(?:sh|ps1)\b|^(?!rm|mv|cp|mkdir|touch|sed|git).*(?:test|spec|lint|check|verify|build|\bci\b|pre-commit)/;

function kindOf({ words }: ShellStep): CheckKind | undefined {
  const line = lineOf(words);
  if (toolKind(words)) return toolKind(words);
  if (startsTests(words)) return 'test';
  return TASK_RUNNER.test(line) ? TASKS.find(([, name]) => name.test(line))?.[0] : undefined;
}

export const mayHaveWorked = (deed: Deed): boolean =>
  deed.type === 'command' ? readCommand(deed.text).hasEffects : deed.type !== 'check';

export function readCommand(text: string): Reading {
  const steps = everyStep(readSteps({ text })).filter((step) => step.words.length === 0 || roleOf(step) !== 'inert');
  const others = steps.filter((step) => !kindOf(step) && !ONLY_LOOKS.test(lineOf(step.words)));
  const acting = others.filter(
    (step) => roleOf(step) !== 'static' || step.words[0] === 'git' || step.outputs.length > 0,
  );
  const isOpaque = acting.some(({ words }) => TASK_RUNNER.test(lineOf(words)) || MAY_CHECK.test(lineOf(words)));
  const kinds = steps.map(kindOf);
  const [first] = kinds;
  const does = (verb: RegExp): boolean =>
    steps.some(
      ({ words, hiddenBy }) => !hiddenBy && /^(?:git|gh|jj|gt)$/.test(words[0] ?? '') && verb.test(lineOf(words)),
    );
  return {
    mayRun: isOpaque ? [...CHECK_KINDS] : kinds.filter((kind) => kind !== undefined),
    stands: kinds.every((kind) => kind === first) && !steps.some(({ hiddenBy }) => hiddenBy) ? first : undefined,
    hasEffects: acting.length > 0,
    commits: does(/ (?:commit|merge|rebase|cherry-pick|revert|am)(?: |$)/),
    pushes: does(/ (?:push|pr create|submit)(?: |$)/),
  };
}
