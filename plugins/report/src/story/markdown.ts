// A run for a pull request's description or a comment, which holds 65,536 characters.

import type { Evidence } from '@keelson/contracts/verify';
import { type Text, textOf } from '@keelson/plugin-kit';
import { md, termFor } from '@keelson/plugin-kit/text';
import { words } from './messages.ts';
import type { Story } from './story.ts';
import {
  CRITERIA,
  factsOf,
  footnote,
  MARKS,
  nameOf,
  notesOf,
  proofOf,
  someTests,
  verdictOf,
  wasReviewed,
} from './summary.ts';

const MAX_ROWS = 40;
const MAX_CELL_CHARS = 300;

const say = (text: Text): string => md.prose(textOf(text).slice(0, MAX_CELL_CHARS));
const list = (items: string[]): string =>
  items
    .slice(0, MAX_ROWS)
    .map((item) => `- ${item}`)
    .join('\n');

function table(heading: Text, rows: string[][]): string {
  const more = rows.length > MAX_ROWS ? `\n\n${textOf(words.more({ count: rows.length - MAX_ROWS }))}` : '';
  return md.table(textOf(heading), rows.slice(0, MAX_ROWS)) + more;
}

const check = (evidence: Evidence): string => `${md.code(evidence.command)} (${say(factsOf(evidence).join('; '))})`;

export function markdownOf(story: Story): string {
  const { name, meaning, tone, causes } = verdictOf(story);
  const { criteria, others } = proofOf(story);
  const partRows = (story.parts ?? []).map(({ verdict, title, tests }) => {
    const [ending, mark] = nameOf(verdict);
    return [`${MARKS[mark]} ${say(ending)}`, say(title), say(someTests(tests))];
  });
  const proofRows = [
    ...criteria.map(({ status, text, evidence, note }) => [
      `${MARKS[CRITERIA[status][1]]} ${say(CRITERIA[status][0]())}`,
      say(text),
      [evidence && check(evidence), note && say(note)].filter(Boolean).join(' '),
    ]),
    ...others.map((evidence) => [
      `${MARKS[evidence.passed ? 'good' : 'bad']} ${termFor(evidence.passed ? 'passed' : 'failed')}`,
      '',
      check(evidence),
    ]),
  ];
  const findingRows = story.findings.map(({ severity, file, line, message, accepted }) => [
    termFor(severity),
    file ? md.code([file, line].filter(Boolean).join(':')) : '',
    [message, ...(accepted === undefined ? [] : [words.accepted({ reason: accepted })])].map(say).join(' '),
  ]);
  const fileRows = (story.files ?? []).map(({ path, added, removed, why }) => [
    md.code(path),
    `+${added} −${removed}`,
    say(why ?? ''),
  ]);
  const failures = story.evidence.filter(({ passed, excerpt }) => !passed && excerpt).slice(0, 3);
  return [
    `### ${MARKS[tone]} ${name}: ${say(story.title)}`,
    meaning,
    list(causes.map(say)),
    table(words.partsHeading(), partRows),
    table(words.criteriaHeading(), proofRows),
    list(notesOf(story).map(([note]) => say(note))),
    ...failures.map(({ command, excerpt = '' }) => md.details(command, md.fenced(excerpt))),
    findingRows.length === 0 && wasReviewed(story)
      ? say(words.noFindings())
      : table(words.findingsHeading(), findingRows),
    table(words.filesHeading(), fileRows),
    list(story.waivers.map(({ code, reason }) => say(words.waived({ code, reason })))),
    ...story.sections.map(({ title, items }) => md.details(title, list(items.map(({ text }) => say(text))))),
    `<sub>${say(footnote(story))}</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
