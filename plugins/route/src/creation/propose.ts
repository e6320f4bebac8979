// From a spec to a proposal that waits for the user. Nothing is written into a host here.

import { describeBlock } from '@keelson/contracts/kernel';
import { type Context, KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { shownPath } from '@keelson/plugin-kit/install';
import { redact } from '@keelson/workspace';
import { hostOf } from '../circumstances.ts';
import { collect } from '../collect.ts';
import { readHistory } from '../history.ts';
import { type Collection, matchAll } from '../match/match.ts';
import { mayOwn, SHIPPED_PREFIX } from '../owners/providers.ts';
import type { AgentSpec } from '../packets.ts';
import { presentRun } from '../present-run.ts';
import { ownRecords } from '../records.ts';
import { customizationOf } from './customization.ts';
import { place } from './definition.ts';
import { blemishOf } from './identity.ts';
import { messages } from './messages.ts';
import { lifecycleOf, type Proposal, save, withStep } from './proposals.ts';

/** An agent that fits the new one's description this well does its work already. */
const COVERS = { fit: 0.9, coverage: 0.75 };

function refuseTwins({ name, description }: AgentSpec, collection: Collection): void {
  if (!mayOwn(name) || name.startsWith(SHIPPED_PREFIX)) throw new KeelsonError(messages.reserved({ name }));
  const namesake = collection.providers.find((provider) => provider.kind === 'agent' && provider.name === name);
  if (namesake) throw new KeelsonError(messages.exists({ name, path: namesake.path }));
  const rival = matchAll({ text: description }, collection).matches.find(
    ({ provider, fit, coverage, named }) =>
      provider.kind === 'agent' && !named && fit >= COVERS.fit && coverage >= COVERS.coverage,
  );
  if (rival) throw new KeelsonError(messages.covered({ name: rival.provider.name, path: rival.provider.path }));
}

async function projectionOf(
  spec: AgentSpec,
  hosts: string[],
  context: Context,
): Promise<Proposal['installProjection']> {
  const enabled = (await context.hosts()).map(({ name }) => name);
  const possible = await place(context, spec, enabled, true);
  const known = [...new Set(possible.map(({ host }) => host))];
  const stranger = hosts.find((host) => !known.includes(host));
  if (stranger) throw new KeelsonError(messages.unknownHost({ host: stranger, hosts: known.join(', ') }));
  if (hosts.length === 0) throw new KeelsonError(messages.noHost({ name: spec.name, hosts: known.join(', ') }));
  const placements = possible.filter(({ host }) => hosts.includes(host));
  const taken = placements.find(({ status }) => status === 'taken');
  if (taken) throw new KeelsonError(messages.taken({ path: shownPath(context, taken.path) }));
  return placements.map(({ host, path }) => ({ host, path: shownPath(context, path) }));
}

export async function propose(given: AgentSpec, context: OperationContext) {
  const { project, runs, now } = context;
  const blemish = blemishOf(given);
  if (blemish) throw new KeelsonError(messages.unclean({ ...blemish }));
  const spec = {
    ...given,
    recurrence: redact(given.recurrence),
    projectNeed: given.projectNeed && redact(given.projectNeed),
  };
  const { name, description, recurrence, projectNeed } = spec;
  const collection = await collect(context, readHistory(project.root, now()), { afresh: true });
  refuseTwins(spec, collection);

  const run = presentRun(runs);
  const host = run && hostOf(run);
  const inUse = collection.providers.flatMap(({ host: home, installedIn = [] }) =>
    home === 'any' ? installedIn : [home],
  );
  const installProjection = await projectionOf(
    spec,
    spec.hosts ?? (host ? [host] : [...new Set(inUse)].slice(0, 1)),
    context,
  );
  const local = { kind: 'agent', name, description, path: installProjection[0]?.path ?? '' };
  const customization = projectNeed
    ? customizationOf(local, { need: recurrence, reason: projectNeed, owner: 'genesis' }, collection)
    : undefined;
  const draft: Proposal = { name, state: 'defined', steps: [], spec, installProjection, customization };
  const proposal = save(project.root, withStep(draft, 'defined', messages.definedEvidence(), now()));

  const result = {
    ...lifecycleOf(proposal),
    installProjection,
    waiting: false,
    summary: textOf(messages.proposed({ name })),
  };
  if (!run || !host || run.state.closed) return result;
  // Thinking puts the question, in the host's own way.
  await run.contribute({ records: { proposed: [...new Set([...(ownRecords(run).proposed ?? []), name])] } });
  await run.returnTo('Thinking', messages.proposedReason({ name }));
  if (await run.advance('Thinking')) return result;
  return { ...result, waiting: true, summary: run.state.blocks.map(describeBlock).join('\n') };
}
