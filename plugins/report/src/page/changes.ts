// The findings, and the diff with each finding on its line.

import { termFor } from '@keelson/plugin-kit/text';
import { isSerious } from '@keelson/protocol';
import { diffWordsWithSpace } from 'diff';
import type { Line } from '../story/diff.ts';
import { words } from '../story/messages.ts';
import type { Story } from '../story/story.ts';
import { type Tone, wasReviewed } from '../story/summary.ts';
import { type Content, type Html, html, prose } from './html.ts';
import { aside, mark, pathName, row, rows, type Section, tag } from './parts.ts';

type Finding = Story['findings'][number];
type File = NonNullable<Story['files']>[number];

/** Past this, only files with a finding start open. */
const OPEN_LINES = 400;
const MAX_FINDINGS = 200;
const LEAST_LIKENESS = 0.5;

const toneOf = (finding: Finding): Tone =>
  isSerious(finding) ? 'bad' : finding.severity === 'medium' && finding.accepted === undefined ? 'warn' : 'plain';
const severity = (finding: Finding): Html => tag(termFor(finding.severity), toneOf(finding));
const acceptance = ({ accepted }: Finding): Content =>
  accepted !== undefined && aside(words.accepted({ reason: accepted }));

export function findings(story: Story): Section | undefined {
  if (story.findings.length === 0 && story.files?.length === 0) return undefined;
  const items = story.findings.slice(0, MAX_FINDINGS).map((finding, at) => {
    const { file, line, message, code } = finding;
    const place = [file, line].filter(Boolean).join(':');
    const shown = story.files?.some(({ path }) => path === file) ? html`<a href="#finding-${at}">${place}</a>` : place;
    return row(severity(finding), prose(message), [
      aside([!!place && html`<span class="fact path">${shown}</span>`, html`<span class="fact">${code}</span>`]),
      acceptance(finding),
    ]);
  });
  const nothing = wasReviewed(story) ? row(mark('good'), words.noFindings()) : row(mark('plain'), words.notReviewed());
  const more = story.findings.length - items.length;
  return {
    id: 'findings',
    title: words.findings(),
    body: [rows(items.length > 0 ? items : [nothing]), more > 0 && aside(words.more({ count: more }))],
  };
}

/** Where as many lines came as went, the words that differ in each pair are marked. */
function marked(hunk: Line[]): Map<Line, Content> {
  const texts = new Map<Line, Content>();
  const signs = hunk.map(({ kind }) => kind[0]).join('');
  for (const { index, 1: gone = '', 2: come = '' } of signs.matchAll(/(r+)(a+)/g)) {
    for (let at = index; gone.length === come.length && at < index + gone.length; at++) {
      const [old, now] = [hunk[at] as Line, hunk[at + gone.length] as Line];
      const parts = diffWordsWithSpace(old.text, now.text);
      const kept = parts.reduce(
        (sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length),
        0,
      );
      if (kept < LEAST_LIKENESS * Math.min(old.text.trim().length, now.text.trim().length)) continue;
      texts.set(
        old,
        parts.map(({ added, removed, value }) => !added && (removed ? html`<del>${value}</del>` : value)),
      );
      texts.set(
        now,
        parts.map(({ added, removed, value }) => !removed && (added ? html`<ins>${value}</ins>` : value)),
      );
    }
  }
  return texts;
}

const SIGNS = { added: '+', removed: '−', same: ' ' };

/** Each has a shape of its own, so that colour is not the only sign. */
const PROOF_MARKS = {
  shown: ['●', words.markShown, 'good'],
  ran: ['◐', words.markRan, 'warn'],
  never: ['○', words.markNever, 'bad'],
} as const;

/** The sign before an added line, and after the first of a stretch, the words for it and the test's name. */
function proofOn({ marks = [] }: File, { kind, after = 0 }: Line, previous?: Line): [sign: Content, said: Content] {
  const at = (line = 0) => marks.find(({ from, to }) => from <= line && line <= to);
  const own = kind === 'added' ? at(after) : undefined;
  if (!own) return [SIGNS[kind], false];
  const [shape, label, tone] = PROOF_MARKS[own.mark];
  const before = previous?.kind === 'added' ? at(previous.after) : undefined;
  const goesOn = before?.mark === own.mark && before.test === own.test;
  return [
    html`<span class="seen ${tone}" role="img" aria-label="${label()}">${shape}</span>`,
    !goesOn && html`<span class="said ${tone}">${label()}${!!own.test && `: ${own.test}`}</span>`,
  ];
}

function fileDiff(file: File, all: Finding[], isOpen: boolean, id: number): Html {
  const own = all.filter((finding) => finding.file === file.path);
  const lines = file.hunks.flat();
  // A finding on a deleted file has the old file's line.
  const lineOf = ({ line }: Finding): Line | undefined =>
    line === undefined
      ? undefined
      : lines.find(({ before, after }) => (file.status === 'deleted' ? before : after) === line);
  const notes = (line: Line | undefined): Content =>
    own
      .filter((finding) => lineOf(finding) === line)
      .map(
        (finding) =>
          html`<div class="note ${toneOf(finding)}" id="finding-${all.indexOf(finding)}" tabindex="-1">${severity(finding)}<div>${prose(finding.message)}${acceptance(finding)}</div></div>`,
      );
  const hunks = file.hunks.map((hunk) => {
    const texts = marked(hunk);
    const shown = hunk.map((line, at) => {
      const [sign, said] = proofOn(file, line, hunk[at - 1]);
      return [
        html`<div class="line ${line.kind}"><i>${line.before}</i><i>${line.after}</i><b>${sign}</b><code>${said}${texts.get(line) ?? line.text}</code></div>`,
        own.length > 0 && notes(line),
      ];
    });
    return html`<div class="hunk">${shown}</div>`;
  });
  const tags = [
    (file.status === 'added' || file.status === 'deleted') && tag(words[file.status]()),
    !!file.from && tag(words.renamed({ from: file.from })),
    file.exercised === false && tag(words.untested(), 'warn'),
  ];
  return html`<details class="file" id="file-${id}"${(isOpen || own.length > 0) && html` open`}>
    <summary>${pathName(file.path)}${tags}<span class="counts" role="img" aria-label="${words.lineCounts(file as never)}"><span class="good">+${file.added}</span> <span class="bad">−${file.removed}</span></span></summary>
    ${!!file.why && html`<p class="why">${prose(file.why)}</p>`}${notes(undefined)}${hunks}${file.hidden && html`<p class="why">${words[file.hidden]()}</p>`}
  </details>`;
}

export function changes({ files, findings: all }: Story): Section | undefined {
  if (files?.length === 0) return undefined;
  let shown = 0;
  const diffs = files?.map((file, id) => {
    shown += file.hunks.flat().length;
    return fileDiff(file, all, shown <= OPEN_LINES, id);
  });
  return { id: 'changes', title: words.changes(), body: diffs ?? aside(words.treesGone()) };
}
