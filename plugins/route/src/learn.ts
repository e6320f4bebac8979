// In Evolution: what later runs should know of this one.

import { CapabilityGapPacket, RouteScoreBreakdown } from '@keelson/contracts/route';
import type { RunContext, RunView } from '@keelson/plugin-kit';
import { subjectOf } from './circumstances.ts';
import { advanceProposals } from './creation/lifecycle.ts';
import { termsOf } from './gap.ts';
import { type Happening, remember } from './history.ts';
import { keyOf } from './owners/providers.ts';
import { CapabilityInvocationTruthPacket, ProjectCustomizationPacket } from './packets.ts';
import { CALLABLE } from './truth/families.ts';

/** What was called or chosen. What merely ranked first does not count, or a tie would always go the same way. */
function usedIn(run: RunView): string[] {
  const { selected = [], branching } = run.packet(RouteScoreBreakdown) ?? {};
  const chosen = branching?.state === 'user_choice' || branching?.state === 'agent_choice' ? selected : [];
  const called = (run.packet(CapabilityInvocationTruthPacket)?.families ?? [])
    .filter(({ state, family }) => state === 'invoked' && CALLABLE.includes(family))
    .flatMap(({ family: kind, names }) =>
      names.map((name) => ({ kind, name: kind === 'script' ? name : name.replace(/^.*:/, '') })),
    );
  return [...new Set([...chosen, ...called].map(keyOf))];
}

export async function learn(context: RunContext): Promise<undefined> {
  const { run, project } = context;
  const [{ id }, keys, gap] = [run.state, usedIn(run), run.packet(CapabilityGapPacket)];
  const happenings: Happening[] = (run.packet(ProjectCustomizationPacket)?.customizations ?? [])
    .filter(({ mergePolicy }) => mergePolicy !== 'already_project_local')
    .map((customization) => ({ type: 'customized', customization }));
  if (keys.length > 0) happenings.push({ type: 'used', run: id, keys });
  if (gap) happenings.push({ type: 'gap', run: id, terms: termsOf(subjectOf(run), gap.subject) });
  remember(project.root, happenings);
  await advanceProposals(context);
}
