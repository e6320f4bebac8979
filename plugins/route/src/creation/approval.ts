// Only the user's word puts an agent into a host: an observed answer, or their own command.

import type { Events } from '@keelson/contracts/kernel';
import { type Context, type Contribution, KeelsonError, type RunContext, textOf } from '@keelson/plugin-kit';
import { shownPath } from '@keelson/plugin-kit/install';
import type { Choice, Message } from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import { remember } from '../history.ts';
import { AGENT_CHOICE, ownRecords } from '../records.ts';
import { definitionOf, place } from './definition.ts';
import { messages } from './messages.ts';
import { lifecycleOf, type Proposal, proposalsIn, save, withStep } from './proposals.ts';

const pathsOf = ({ installProjection }: Proposal): string => installProjection.map(({ path }) => path).join(', ');

/** With the spec's hash, so that an answer approves exactly what was shown. */
const choiceIdOf = ({ name, spec, installProjection }: Proposal): string =>
  `${AGENT_CHOICE}${name}.${sha256(JSON.stringify([spec, installProjection])).slice(0, 12)}`;

const choiceOf = (proposal: Proposal): Choice => ({
  id: choiceIdOf(proposal),
  question: messages.question({ name: proposal.name, description: proposal.spec.description }),
  options: [
    {
      id: 'create',
      label: messages.create(),
      description: messages.writes({ paths: pathsOf(proposal) }),
      preview: definitionOf(proposal.spec).body,
    },
    { id: 'decline', label: messages.decline(), description: messages.writesNothing() },
  ],
});

/** In Thinking: a choice for each of this run's proposals that still waits. */
export const putProposals = ({ run, project }: RunContext): Choice[] =>
  proposalsIn(project.root)
    .filter(({ name, state }) => state === 'defined' && ownRecords(run).proposed?.includes(name))
    .map(choiceOf);

async function decide(
  proposal: Proposal,
  approved: boolean,
  via: string,
  context: Context,
): Promise<[Proposal, Message]> {
  const { name, spec, installProjection, customization } = proposal;
  const { root } = context.project;
  const decided = withStep(
    proposal,
    approved ? 'approved' : 'declined',
    messages.answerEvidence({ via }),
    context.now(),
  );
  if (!approved) return [save(root, decided), messages.declined({ name })];

  const hosts = installProjection.map(({ host }) => host);
  const taken = (await place(context, spec, hosts, true)).find(({ status }) => status === 'taken');
  if (taken) throw new KeelsonError(messages.taken({ path: shownPath(context, taken.path) }));
  await place(context, spec, hosts, false);
  if (customization) remember(root, [{ type: 'customized', customization }]);
  const waited = proposal.state === 'defined' || proposal.state === 'declined';
  return [waited ? save(root, decided) : proposal, messages.created({ name, paths: pathsOf(proposal) })];
}

/** An answer in the user's own words, or one taken by default, approves nothing. */
export async function answered({ answer }: Events['choice.answered'], context: RunContext): Promise<Contribution> {
  const proposal = proposalsIn(context.project.root).find((each) => choiceIdOf(each) === answer.choice);
  if (proposal?.state !== 'defined' || !answer.option || answer.via === 'default') return {};
  const [, said] = await decide(proposal, answer.option === 'create', answer.via, context);
  return { notices: [said], context: [said] };
}

export async function approve({ name, decline }: { name: string; decline?: boolean }, context: Context) {
  const proposal = proposalsIn(context.project.root).find((each) => each.name === name);
  if (!proposal) throw new KeelsonError(messages.unknown({ name }));
  if (decline && proposal.state !== 'defined' && proposal.state !== 'declined') {
    throw new KeelsonError(messages.alreadyCreated({ name, paths: pathsOf(proposal) }));
  }
  const [decided, said] = await decide(proposal, !decline, 'command', context);
  return { ...lifecycleOf(decided), installProjection: decided.installProjection, summary: textOf(said) };
}
