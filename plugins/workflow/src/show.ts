// `keelson workflow`.
import { type OperationContext, type Text, textOf } from '@keelson/plugin-kit';
import { type Colour, columns, indent, oneLine, paint } from '@keelson/plugin-kit/text';
import {
  chosenLines,
  cleanupLines,
  decidedLine,
  decisionWord,
  type Flow,
  flowOf,
  judgmentLines,
  type Line,
  omittedLines,
  orderOf,
  words,
} from './view.ts';

export type Shown = (Flow | { run: null }) & { summary: string };

const COLOURS: Record<NonNullable<Line['decision']>, Colour> = {
  triggered: 'green',
  dealt: 'green',
  skipped: 'dim',
  suppressed: 'dim',
  waiting: 'cyan',
  deferred: 'cyan',
  interrupted: 'yellow',
  escalated: 'yellow',
  blocked: 'red',
};

function table(lines: Line[]): string[] {
  return columns(
    lines.map(({ name, decision, text }) => [
      textOf(name),
      ...(decision ? [paint(COLOURS[decision], textOf(decisionWord(decision)))] : []),
      textOf(text),
    ]),
  );
}

export function showWorkflow(given: string | undefined, { runs, project }: OperationContext): Shown {
  const id = given ?? runs.latest();
  if (!id) return { run: null, summary: textOf(words.noRuns()) };
  const flow = flowOf(runs.get(id), project.root);
  const sections: [Text, Text[]][] = [
    [words.judgment(), judgmentLines(flow)],
    [words.layers(), cleanupLines(flow)],
    [words.roles(), table(chosenLines(flow))],
    [words.omittedRoles(), omittedLines(flow)],
    [words.phases(), table(flow.phases.map(decidedLine))],
    [words.cards(), [...table(flow.cards.map(decidedLine)), orderOf(flow) ?? []].flat()],
  ];
  const paragraphs = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${paint('bold', textOf(title))}\n${indent(lines.map(textOf).join('\n'), 2)}`);
  const heading = textOf(words.heading({ run: flow.run, request: oneLine(flow.request, 80) }));
  return { ...flow, summary: [heading, ...paragraphs].join('\n\n') };
}
