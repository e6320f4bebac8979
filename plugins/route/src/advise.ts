// The `route` command: the choice that Thinking would make, outside any run.
import { Checks, type Context, Inventory } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { type Choice, candidateOf, choose } from './choose.ts';
import { wordsFor } from './match.ts';
import { messages } from './messages.ts';

const CANDIDATES_SHOWN = 10;
const WORDS_SHOWN = 6;

export async function advise(request: string, { project, workspace, service }: Context) {
  const text = redact(request);
  const capabilities = (await (await service(Inventory))?.capabilities()) ?? [];
  const choice = choose({ text }, capabilities, {
    platform: process.platform,
    checks: { own: 0, project: ((await service(Checks))?.commands() ?? project.checks ?? []).length },
    restorable: workspace.repository !== undefined,
    unplannedRisk: false,
    dependencies: new Map(),
  });
  return {
    candidates: choice.routes.slice(0, CANDIDATES_SHOWN).map(candidateOf),
    gap: choice.gap ?? null,
    owner: choice.chosen?.candidate.provider.name ?? null,
    dimensions: choice.routes[0]?.dimensions ?? [],
    explanation: explain(choice, text),
  };
}

function explain({ routes: [best], gap }: Choice, task: string): string[] {
  if (gap || !best) return gap ? [messages.gap({ decision: gap.gapDecision, reason: gap.reason }).text] : [];
  const { provider, shared } = best.candidate;
  const words = wordsFor(shared, task).slice(0, WORDS_SHOWN).join(', ');
  const { name, score, fact } = best.dimensions.reduce((low, next) => (next.score < low.score ? next : low));
  return [
    messages.best({ kind: provider.kind, name: provider.name, path: provider.path }),
    best.presumed ? messages.because({ fact: best.presumed }) : messages.sharesWords({ words }),
    messages.weakest({ dimension: name, score, fact }),
  ].map(({ text }) => text);
}
