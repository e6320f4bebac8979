// A failure that the base had too is still the agent's when mending it is the job.
import { posix } from 'node:path';
import { programName } from '@keelson/shell/checks';
import { filesMentioning, isSource, pathsOf } from '@keelson/workspace';
import { isUnbuiltPackage } from '../results/go.ts';
import type { Trial } from '../running/trial.ts';
import { ownName } from '../tests/declared.ts';
import { type Failing, locate, selectionOf } from '../tests/failing.ts';
import { runnersIn } from '../tests/runners.ts';
import type { Case } from './case.ts';
import type { Check } from './checks.ts';
import { claimOf } from './claim.ts';

const spoken = (text: string): string =>
  ` ${text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

export async function isTarget(check: Check, trial: Trial, matter: Case, tree: string): Promise<boolean> {
  const { brief, bench, prover } = matter;
  const { workspace } = bench;
  const { request, aboutChecks = [], kind, changes } = brief;
  if (!request) return false;
  const isTests = trial.runsTests;
  const sources = pathsOf(changes).filter(isSource);
  // Code that does not compile where it was just edited leaves nothing that could be verified.
  const didNotStart = trial.unreported || trial.symptoms.some(isUnbuiltPackage);
  if (isTests && didNotStart && sources.some((path) => trial.evidence.excerpt?.includes(`${path}:`))) return true;

  const failing = isTests && trial.evidence.failures ? locate(trial.symptoms, workspace) : [];
  if (failing.some((test) => isNamed(test, request))) return true;
  const namesAnother = isTests && namesSomeTest(request);
  const tools = trial.programs
    .map((line) => programName(line.split(' ')[0] ?? ''))
    .filter((tool) => !/^(?:npm|pnpm|yarn|node|go|cargo|make|cd)$/.test(tool));
  const namesCheck =
    request.includes(check.command) || (!isTests && tools.some((tool) => spoken(request).includes(spoken(tool))));
  if (!namesAnother && (namesCheck ? kind !== 'feature' : aboutChecks.includes(check.kind ?? 'test'))) return true;

  // An old failure in code that a feature or a refactor passes through is no part of the job.
  if (!prover || failing.length === 0 || (kind ?? 'fix') !== 'fix') return false;
  const claim = claimOf(matter, tree, { runners: runnersIn(check.command, workspace.root), whole: [], checksMs: 0 });
  const changed = await prover.changedFunctions(claim);
  const inRequest = (name: string): boolean =>
    new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`).test(request) &&
    filesMentioning(workspace, [name]).some((path) => sources.includes(path));
  const calledBy = ({ text = '' }: Failing): string[] =>
    [...text.matchAll(/(?<![\w$])(?!test|it\b|assert|expect)([A-Za-z_$][\w$]{2,})\(/g)].map(([, name = '']) => name);
  const direct = failing.filter((test) => calledBy(test).some((name) => changed.includes(name)));
  if (
    failing.some((test) =>
      calledBy(test).some((name) => /^[\w$]+$/.test(name) && request.includes(`${name}(`) && inRequest(name)),
    )
  )
    return true;
  // A red test that only passes through the code is taken for the target when the change brings no test of its own.
  const suspects = matter.tests.some(({ change }) => change !== 'none') ? direct : failing;
  const selection = selectionOf(suspects);
  return selection?.names && (await prover.reaches(claim, selection)) ? true : !selection?.names && direct.length > 0;
}

function isNamed({ failure, path }: Failing, request: string): boolean {
  const name = ownName(failure);
  const words = spoken(name).replace(/^ (?:test|should) /, ' ');
  const isDistinct = words.trim().includes(' ') || words.trim().length > 12;
  const isQuoted =
    ['"', "'", '`', '“', '「'].some((quote) => request.includes(quote + name)) ||
    (/^test\w/i.test(name) && request.includes(name));
  return (
    isQuoted ||
    (isDistinct && spoken(request).includes(words)) ||
    (!!path && /test|spec/i.test(posix.basename(path)) && request.includes(posix.basename(path)))
  );
}

/** Then "the test is failing" is about that one, and not about whatever else is red. */
export const namesSomeTest = (request: string): boolean =>
  /\btest[_A-Z]\w|\bTest[A-Z_]|test ["'`“]|["'`”] test\b|\.(?:test|spec)\.\w/.test(request);
