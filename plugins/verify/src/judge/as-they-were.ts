// Was a red test turned green honestly? The tests and their set-up run as they were, on the new code.
import type { Selection } from '@keelson/contracts/proof';
import type { Finding } from '@keelson/plugin-kit';
import { familyOf, fileKind, isTestProgram, pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { ownName } from '../tests/declared.ts';
import { commandsFor } from '../tests/runners.ts';
import { attemptOn } from './attempt.ts';
import type { Case } from './case.ts';
import type { Suites } from './claim.ts';
import { orderFor } from './orders.ts';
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
  if (edited.length === 0 && !isWhole) return undefined;

  const names = edited.flatMap(({ name }) => name ?? []);
  const selection: Selection = {
    files: [...new Set(edited.map(({ path }) => path))],
    names: names.length <= 30 ? names : undefined,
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
  const [first] = bent;
  if (!first) return undefined;

  const orders = bent.map((failure) =>
    orderFor(matter, ['change', 'skip', 'remove'], ownName(failure), bent.length === 1),
  );
  const test = edited.find(({ name }) => name === ownName(first));
  const listed = bent.slice(0, 5).map(ownName).join(', ');
  const isExplained = brief.wrongTest !== undefined || !brief.request;
  return {
    ...{ code: BENT, file: test?.path ?? ofTests[0]?.path, line: test?.line },
    severity: isExplained || orders.every(Boolean) ? 'medium' : 'high',
    accepted: orders.every(Boolean) ? orders[0]?.quote : undefined,
    message: brief.wrongTest
      ? messages.bentBecause({ tests: listed, why: brief.wrongTest })
      : isExplained
        ? messages.bent({ tests: listed })
        : messages.bentRepair({ tests: listed }),
  };
}
