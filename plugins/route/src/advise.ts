// The `route` command: the choice that Thinking would make, outside any run.
import { Checks, type Context, Inventory } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { candidateOf, choose } from './choose.ts';
import { collect } from './collect.ts';
import { explain, shownDimensions } from './explain.ts';
import { readHistory } from './history.ts';

const CANDIDATES_SHOWN = 10;
const LONGEST_REQUEST = 8_000;

export async function advise(request: string, context: Context) {
  const { project, workspace, service, now } = context;
  const text = redact(request.slice(0, LONGEST_REQUEST));
  const history = readHistory(project.root, now());
  const ranking = choose({ text }, await collect(context, history), {
    platform: process.platform,
    checks: { own: 0, project: ((await service(Checks))?.commands() ?? project.checks ?? []).length },
    restorable: workspace.repository !== undefined,
    unplannedRisk: false,
    dependencies: (await (await service(Inventory))?.dependencies?.()) ?? [],
    history,
  });
  return {
    candidates: ranking.routes
      .slice(0, CANDIDATES_SHOWN)
      .map((route) => ({ ...candidateOf(route), path: route.candidate.provider.path })),
    gap: ranking.gap ?? null,
    owner: ranking.chosen?.candidate.provider.name ?? null,
    weapon: ranking.chosen?.weapon?.provider.name ?? null,
    dimensions: shownDimensions(ranking.routes[0]),
    explanation: explain(ranking, text),
  };
}
