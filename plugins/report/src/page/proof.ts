// The criteria, each with the evidence that Keelson observed for it.
import { stripVTControlCharacters } from 'node:util';
import type { Evidence } from '@keelson/contracts/verify';
import { termFor } from '@keelson/plugin-kit/text';
import { words } from '../story/messages.ts';
import type { Story } from '../story/story.ts';
import { CRITERIA, factsOf, notesOf, proofOf } from '../story/summary.ts';
import { type Content, html, prose } from './html.ts';
import { aside, mark, row, rows, type Section } from './parts.ts';

const facts = (evidence: Evidence): Content =>
  factsOf(evidence).map((fact) => html`<span class="fact">${prose(fact)}</span>`);

const output = ({ excerpt, passed }: Evidence): Content =>
  !passed && !!excerpt && html`<pre>${stripVTControlCharacters(excerpt)}</pre>`;

export function proof(story: Story): Section | undefined {
  if (story.verdict === 'answered') return undefined;
  const { criteria, others } = proofOf(story);
  const criteriaRows = criteria.map(({ status, text, evidence, note }, at) =>
    row(mark(CRITERIA[status][1], CRITERIA[status][0]()), prose(text), [
      evidence && aside(html`<code>${evidence.command}</code>${facts(evidence)}`),
      note && aside(prose(note)),
      evidence && criteria.findIndex((each) => each.evidence === evidence) === at && output(evidence),
    ]),
  );
  const checkRows = others.map((evidence) => {
    const tone = evidence.passed ? 'good' : evidence.preexisting ? 'warn' : 'bad';
    const label = termFor(evidence.passed ? 'passed' : 'failed');
    return row(
      mark(tone, label),
      html`<code>${evidence.command}</code><span class="aside">${facts(evidence)}</span>`,
      output(evidence),
    );
  });
  const body = [
    rows([...criteriaRows, ...checkRows, ...notesOf(story).map(([note, tone]) => row(mark(tone), prose(note)))]),
    story.evidence.length === 0 && aside(words.noEvidence()),
    story.nonGoals.length > 0 && aside(prose(words.nonGoals({ items: story.nonGoals.join('; ') }))),
  ];
  return { id: 'proof', title: words.proof(), body };
}
