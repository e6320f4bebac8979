// The `route` command: the choice that Thinking would make, outside any run.

import { Inventory } from '@keelson/contracts/fetch-inventory';
import { Classifier } from '@keelson/contracts/intake';
import { Checks } from '@keelson/contracts/verify';
import type { Context } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { candidateOf, choose } from './choose.ts';
import { collect } from './collect.ts';
import { explain, shownDimensions } from './explain.ts';
import { readHistory } from './history.ts';
import type { Circumstances } from './score.ts';

const CANDIDATES_SHOWN = 10;
const LONGEST_REQUEST = 8_000;

export type Adviser = Awaited<ReturnType<typeof adviserFor>>;

/** Looks at the project once, however many tasks a batch then brings. */
export async function adviserFor(context: Context) {
  const { project, workspace, service, now } = context;
  const history = readHistory(project.root, now());
  const collection = await collect(context, history);
  const around: Circumstances = {
    platform: process.platform,
    checks: { own: 0, project: ((await service(Checks))?.commands() ?? project.checks ?? []).length },
    restorable: workspace.repository !== undefined,
    unplannedRisk: false,
    dependencies: (await (await service(Inventory))?.dependencies()) ?? [],
    history,
  };
  const classifier = await service(Classifier);
  return async (request: string) => {
    const text = redact(request.slice(0, LONGEST_REQUEST));
    const { asks, recurs, namesCode } = (await classifier?.classify(text)) ?? {};
    const ranking = choose({ text, asks, recurs, namesCode }, collection, around);
    const { routes, chosen, gap } = ranking;
    return {
      candidates: routes
        .slice(0, CANDIDATES_SHOWN)
        .map((route) => ({ ...candidateOf(route), path: route.candidate.provider.path })),
      gap: gap ?? null,
      owner: chosen?.candidate.provider.name ?? null,
      offered: ranking.offered.map(({ candidate }) => candidate.provider.name),
      weapon: chosen?.weapon?.provider.name ?? null,
      dimensions: shownDimensions(routes[0]),
      explanation: explain(ranking, text),
    };
  };
}
