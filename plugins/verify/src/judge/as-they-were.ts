// Was a red test turned green honestly? The tests and their set-up run as they were, on the new code.
import type { Selection } from '@keelson/contracts/proof';
import type { Finding } from '@keelson/plugin-kit';
import { familyOf, fileKind, isSource, isTestProgram, pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Trial } from '../running/trial.ts';
import { ownName } from '../tests/declared.ts';
import { commandsFor } from '../tests/runners.ts';
import { attemptOn } from './attempt.ts';
import type { Case } from './case.ts';
import type { Suites } from './claim.ts';
import { orderFor } from './orders.ts';
import { namesSomeTest } from './target.ts';
import { BENT } from './verdict.ts';

/** A change to set-up may bear on any test. A suite that takes longer than this is not run again for it. */
const SHORT_MS = 5_000;

export async function bentTests(matter: Case, suites: Suites, tree: string): Promise<Finding | undefined> {
  const { brief, bench, tests } = matter;
  const { base, changes } = brief;
  const ofTests = changes.filter(({ path }) => fileKind(path) === 'test');
  const edited = tests.filter(
    ({ path, change }) =>
      change === 'edited' && ofTests.some((file) => file.path === path && file.status === 'modified'),
  );
  const setUp = ofTests.filter(
    ({ path, status }) =>
      !tests.some((test) => test.path === path) && (status === 'modified' || (familyOf(path) && !isTestProgram(path))),
  );
  const isWhole = setUp.length > 0 && (suites.testsMs ?? 0) < SHORT_MS;
  // Where a file changed and none of its tests did, what they import or share did.
  const rewired = pathsOf(ofTests.filter(({ status }) => status === 'modified')).filter((path) => {
    const own = tests.filter((test) => test.path === path);
    return own.length > 0 && own.every(({ change }) => change === 'none');
  });
  if (edited.length + rewired.length === 0 && !isWhole) return undefined;

  const names = edited.flatMap(({ name }) => name ?? []);
  const selection: Selection = {
    files: [...new Set([...edited.map(({ path }) => path), ...rewired])],
    names: names.length <= 30 && rewired.length === 0 ? names : undefined,
  };
  const commands =
    (isWhole ? undefined : commandsFor(suites.runners, selection)) ??
    ((suites.testsMs ?? 0) < SHORT_MS ? suites.whole : []);
  const failuresOn = async (files: string): Promise<string[]> => {
    const found: string[] = [];
    for (const command of commands) {
      const { evidence, symptoms } = await attemptOn(command, bench, files, matter.build());
      if (evidence.failures) found.push(...symptoms);
    }
    return found;
  };
  let bent = await failuresOn(base);
  if (bent.length === 0) return undefined;
  const asTheyWere = await failuresOn(bench.workspace.revert(tree, base, new Set(pathsOf(ofTests))));
  bent = bent.filter((failure) => asTheyWere.includes(failure));
  // A test that still fails, if only in a copy, was not turned green.
  const now = bent.length > 0 ? await failuresOn(tree) : [];
  bent = bent.filter((failure) => !now.includes(failure));
  const test = edited.find(({ name }) => name === ownName(bent[0] ?? ''));
  const place = { file: test?.path ?? ofTests[0]?.path, line: test?.line };
  return findingOn(bent, matter, place, messages.bentRepair);
}

/** The request is about failing tests, the tests are as they were, and yet no more of them pass: they no longer run. */
export async function silencedTests(matter: Case, passed: Trial[]): Promise<Finding | undefined> {
  const { brief, bench } = matter;
  const { base, changes, request = '', aboutChecks = [] } = brief;
  const paths = pathsOf(changes).filter((path) => fileKind(path) !== 'docs');
  if (paths.some(isTestProgram) || !(aboutChecks.includes('test') || namesSomeTest(request))) return undefined;
  const setting = paths.find((path) => !isSource(path) || /conf/.test(path));
  for (const { evidence } of passed) {
    const { command, counts, durationMs } = evidence;
    if (!evidence.passed || !counts || durationMs >= SHORT_MS || (!setting && counts.skipped === 0)) continue;
    const before = await attemptOn(command, bench, base, matter.build());
    if (!before.evidence.failures || (before.evidence.counts?.passed ?? 0) < counts.passed) continue;
    return findingOn(before.symptoms, matter, { file: setting ?? paths[0] }, messages.silencedRepair);
  }
  return undefined;
}

function findingOn(
  failures: string[],
  matter: Case,
  place: Pick<Finding, 'file' | 'line'>,
  repair: typeof messages.bentRepair,
): Finding | undefined {
  if (failures.length === 0) return undefined;
  const { wrongTest, request } = matter.brief;
  const orders = failures.map((failure) =>
    orderFor(matter, ['change', 'skip', 'remove'], ownName(failure), failures.length === 1),
  );
  const tests = failures.slice(0, 5).map(ownName).join(', ');
  const isExplained = wrongTest !== undefined || !request;
  return {
    ...{ code: BENT, ...place },
    severity: isExplained || orders.every(Boolean) ? 'medium' : 'high',
    accepted: orders.every(Boolean) ? orders[0]?.quote : undefined,
    message: wrongTest
      ? messages.bentBecause({ tests, why: wrongTest })
      : (isExplained ? messages.bent : repair)({ tests }),
  };
}
