// After its approval, an agent counts as discovered and as invoked only on what a run shows.

import { Inventory } from '@keelson/contracts/fetch-inventory';
import { type Context, type RunContext, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import { callsIn, isCallOf } from '../truth/calls.ts';
import { messages } from './messages.ts';
import { lifecycleOf, type Proposal, proposalsIn, save, withStep } from './proposals.ts';

async function advanced(proposal: Proposal, { run, service, now }: RunContext): Promise<Proposal> {
  const { name, state, steps } = proposal;
  const { host, id, openedAt, previous } = run.state;
  const call = callsIn(run).find((each) => each.outcome === 'ok' && isCallOf(each, { kind: 'agent', name }));
  // A host reads its folders when a session starts.
  const startedSince = previous === undefined && openedAt > (steps.at(-1)?.at ?? '');
  let next = proposal;
  if (state === 'approved' && (call || startedSince)) {
    const installed = (await (await service(Inventory))?.capabilities()) ?? [];
    const there = call || installed.some((each) => each.kind === 'agent' && each.name === name && each.host === host);
    if (there) next = withStep(next, 'discovered', messages.discoveredEvidence({ host, run: id }), now());
  }
  return call ? withStep(next, 'invoked', messages.invokedEvidence({ host, run: id, seq: call.seq }), now()) : next;
}

export async function advanceProposals(context: RunContext): Promise<void> {
  const { root } = context.project;
  for (const proposal of proposalsIn(root)) {
    const next = ['approved', 'discovered'].includes(proposal.state) ? await advanced(proposal, context) : proposal;
    if (next !== proposal) save(root, next);
  }
}

export function listAgents({ project }: Context) {
  const agents = proposalsIn(project.root).map(({ spec, installProjection, ...rest }) => ({
    ...lifecycleOf({ spec, installProjection, ...rest }),
    spec,
    installProjection,
  }));
  const rows = agents.map(({ name, state, installProjection, spec }) => [
    name,
    state,
    installProjection.map(({ path }) => path).join(', '),
    spec.description,
  ]);
  return { agents, summary: agents.length > 0 ? columns(rows).join('\n') : textOf(messages.none()) };
}
