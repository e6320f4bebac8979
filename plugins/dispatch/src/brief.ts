import {
  GraphSlicePacket,
  IntentPacket,
  MemoryRecallPacket,
  RouteScoreBreakdown,
  type RunView,
  type WorkerTask,
  WorkOrderPacket,
} from '@keelson/plugin-kit';

const RULES =
  'Make the change in the current folder, a copy of the project. Do not commit. When you exit with status 0, Keelson reviews the diff and runs the checks. Do not weaken, skip or delete tests to make them pass.';

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`## ${title}\n${lines.map((line) => `- ${line}`).join('\n')}`] : [];

/** All that a worker is told, as Markdown. */
export function briefFor(task: WorkerTask, run: RunView, feedback: string): string {
  const intent = run.packet(IntentPacket);
  const owner = run.packet(RouteScoreBreakdown)?.owner;
  const criteria = intent?.successCriteria.filter(({ text }) => text !== task.subject) ?? [];
  const checks = [...(run.packet(WorkOrderPacket)?.checks ?? []), ...(task.check ? [task.check] : [])];
  const hints = run.packet(GraphSlicePacket)?.hints ?? [];
  const parts = [
    `# Task\n${run.state.request}`,
    ...(run.state.request.startsWith(task.subject.replace(/…$/, '')) ? [] : [`Your part: ${task.subject}`]),
    RULES,
    ...(feedback ? [`## Your last attempt was refused\nIts changes are still in this folder.\n\n${feedback}`] : []),
    ...section('Done when', [
      ...criteria.map(({ text, check }) => (check && !text.includes(check) ? `${text} (\`${check}\`)` : text)),
      ...checks
        .filter((check) => !criteria.some((criterion) => criterion.check === check))
        .map((check) => `\`${check}\` passes`),
    ]),
    ...section('Out of scope', intent?.nonGoals ?? []),
    ...section('Files to change', task.files),
    ...section(
      'Places that may matter (hints from the code graph)',
      hints.map(({ file, line, symbol }) => [line ? `${file}:${line}` : file, symbol].filter(Boolean).join(' ')),
    ),
    ...section(
      'Notes from earlier work (may be out of date)',
      run.packet(MemoryRecallPacket)?.hits.map(({ text }) => text) ?? [],
    ),
    ...(owner ? [`## How to work (${owner.name})\n${owner.brief}`] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
