// A run that the user forced with `/keelson` or `/meta-theory`: the agent is told to dispatch, and the user sees the route.
import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, defineMessages, type RunContext, textOf } from '@keelson/plugin-kit';
import { ownRecords } from './records.ts';

const messages = defineMessages('route.forced', {
  shown:
    'Keelson: the agent will plan first, and each task will go to the agent that fits it best. How the request was read:\n{reasons}',
  dispatch:
    'Keelson: you are the dispatcher of this run. Read first. In the plan, give each independent part a task of its own in "tasks", with an "id", a "subject", its "files", and any "dependsOn". Keelson then names an owner for each. List in "outsideFacts" what the work rests on that this project cannot tell you, such as another system\'s API.',
  inParallel: 'If the user asks for parallel work, as it seems, the plan needs two or more tasks that share no file.',
  adviser:
    'For a second opinion on this kind of work, tell a subagent: "Run `keelson agent brief {name}` and do that."',
});

/** By the request's flow, the governance agent that knows such work. */
const ADVISERS = { A: 'prism', B: 'genesis', C: 'scout', D: 'prism', E: 'conductor' };
const MOST_REASONS = 3;

export function announce({ run, project, surface }: RunContext): Contribution | undefined {
  const { forced, flow = 'E', reasons = [], inParallel } = run.packet(TaskClassification) ?? {};
  if (
    !forced ||
    surface !== 'hook' ||
    project.mode === 'observe' ||
    ownRecords(run).announced ||
    run.packet(PlanPacket)
  )
    return undefined;
  const lines = [
    messages.dispatch(),
    ...(inParallel ? [messages.inParallel()] : []),
    messages.adviser({ name: ADVISERS[flow] }),
  ];
  const why = reasons.slice(0, MOST_REASONS).map((reason) => `- ${reason}`);
  return {
    context: [lines.map(textOf).join(' ')],
    notices: [messages.shown({ reasons: why.join('\n') })],
    records: { announced: true },
  };
}
