// Puts a choice in the best way that the run's host has, and holds the stage until it is answered.

import { questionToolOf, waitingChoices } from '@keelson/contracts/choices';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { AskedChoice, Events } from '@keelson/contracts/kernel';
import type { Contribution, Objection, RunContext, Text } from '@keelson/plugin-kit';
import { CHOICE_PENDING, TERMINAL, waiverFor } from '@keelson/protocol';
import { messages } from './messages.ts';
import type { Put } from './records.ts';
import { askAtTerminal } from './terminal.ts';
import { cardOf, optionLines, worded } from './wording.ts';

/** In observe mode nothing is held up, and the user may have waived being asked. */
export function held({ run, project }: RunContext): AskedChoice[] {
  const waived = ({ id }: AskedChoice) => waiverFor(run.state.waivers, CHOICE_PENDING, id);
  return project.mode === 'observe' ? [] : waitingChoices(run).filter((choice) => !waived(choice));
}

export async function putChoice({ choice }: Events['choice.asked'], context: RunContext): Promise<Contribution> {
  const { run, surface } = context;
  const { question, options } = worded(choice);
  const put: Put = { question, labels: options.map(({ label }) => label) };
  const inSession = run.state.host !== TERMINAL;
  if (choice.deferred) {
    // What a command in the agent's shell prints does not reach the user. Then they are told as the turn ends.
    const told = !inSession || surface === 'hook';
    return { records: { [choice.id]: { ...put, told } }, notices: told ? [messages.canWait({ question })] : [] };
  }
  if (!held(context).some(({ id }) => id === choice.id)) return {};
  if (!inSession) return outsideSession(choice, context);

  const tool = await context.service(questionToolOf(run.state.host));
  if (tool && options.length > tool.maxOptions) put.omitted = choice.options.slice(tool.maxOptions).map(({ id }) => id);
  // A command prints the stage's block, which says the same.
  const said = surface === 'hook' ? [await howToAsk(choice, context)] : [];
  return { records: { [choice.id]: put }, context: said };
}

async function outsideSession(choice: AskedChoice, { run, signal }: RunContext): Promise<Contribution> {
  const order = run.packet(WorkOrderPacket);
  const [best] = choice.options;
  if (order && !order.asks && best) {
    const notice = messages.tookRecommended({ question: choice.question, label: best.label });
    return { answers: [{ choice: choice.id, option: best.id, via: 'default' }], notices: [notice] };
  }
  const option = await askAtTerminal(choice, signal);
  return { answers: option ? [{ choice: choice.id, option: option.id, via: 'terminal' }] : [] };
}

async function howToAsk(choice: AskedChoice, { run, service }: RunContext): Promise<Text> {
  const { host, id } = run.state;
  if (host === TERMINAL) return messages.useDecide({ run: id, options: optionLines(choice) });
  const [tool, card] = [await service(questionToolOf(host)), cardOf(choice)];
  if (!tool) return messages.useCard({ card });
  const input = JSON.stringify(tool.input(worded(choice, tool.maxOptions)));
  return messages.useDialog({ tool: tool.name, input, card });
}

export async function holdStage(_: unknown, context: RunContext): Promise<Objection | undefined> {
  const [choice] = held(context);
  if (!choice) return undefined;
  return {
    code: CHOICE_PENDING,
    subject: choice.id,
    message: messages.pending({ question: choice.question }),
    repairAction: await howToAsk(choice, context),
    returnToStage: choice.stage,
    repairOwner: 'user',
    allowedNextAction: messages.onlyReading(),
    forbiddenRetry: messages.noGuessing(),
  };
}
