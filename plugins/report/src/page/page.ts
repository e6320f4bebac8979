// One offline file with no script: the verdict first, then what a reviewer needs, in the order that they need it.
import type { Text } from '@keelson/plugin-kit';
import { isSerious, presentLanguage, type Ruling } from '@keelson/protocol';
import { messages } from '../messages.ts';
import { words } from '../story/messages.ts';
import type { Story } from '../story/story.ts';
import { duration, footnote, nameOf, someTests, type Tone, verdictOf } from '../story/summary.ts';
import { changes, findings } from './changes.ts';
import { type Content, Html, html, prose } from './html.ts';
import { aside, mark, row, rows, type Section } from './parts.ts';
import { proof } from './proof.ts';
import { reach } from './reach.ts';
import { STYLE } from './style.ts';
import { timeline } from './timeline.ts';

const RULING_TONES: Record<Ruling, Tone> = {
  deny: 'plain',
  ask: 'plain',
  halt: 'bad',
  released: 'bad',
  observed: 'warn',
  waived: 'warn',
};
const MAX_STOPS = 50;

function decisions({ stops, waivers, choices }: Story): Section | undefined {
  const items = [
    ...choices.map(({ question, answer }) =>
      row(mark(answer ? 'good' : 'warn'), prose(question), aside(answer ?? words.unanswered())),
    ),
    ...waivers.map(({ code, reason }) => row(mark('warn'), prose(words.waived({ code, reason })))),
    ...stops.slice(0, MAX_STOPS).map(({ code, ruling, message, times }) => {
      const facts = [messages[ruling](), code, ...(times > 1 ? [words.repeated({ count: times })] : [])];
      return row(
        mark(RULING_TONES[ruling]),
        prose(message.split('\n')[0] ?? ''),
        aside(facts.map((fact) => html`<span class="fact">${fact}</span>`)),
      );
    }),
  ];
  return items.length > 0 ? { id: 'decisions', title: words.decisions(), body: rows(items) } : undefined;
}

function requests({ parts = [] }: Story): Section {
  const items = parts.map(({ run, title, verdict, tests }) => {
    const [name, tone] = nameOf(verdict);
    const facts = [name, run, ...(tests.length > 0 ? [words.shownBy({ tests: someTests(tests) })] : [])];
    return row(mark(tone), prose(title), aside(facts.map((fact) => html`<span class="fact">${fact}</span>`)));
  });
  return { id: 'requests', title: words.parts(), body: rows(items) };
}

const fromPlugins = ({ sections }: Story): Section[] =>
  sections.map(({ title, items }, at) => ({
    id: `more-${at}`,
    title,
    body: rows(
      items.map(({ text, detail, tone }) => row(mark(tone ?? 'plain'), prose(text), detail && aside(prose(detail)))),
    ),
  }));

function figures({ parts, criteria, evidence, findings: all, files = [], timeline: { durationMs } }: Story): Content {
  const figure = (label: Text, value: Content, unit: Content = false, tone: Tone = 'plain'): Html =>
    html`<div><dt>${label}</dt><dd><strong class="${tone}">${value}</strong> ${unit}</dd></div>`;
  const share = (label: Text, count: number, total: number, unit: Text, short: Tone): Content =>
    total > 0 && figure(label, words.ofTotal({ count, total }), unit, count === total ? 'plain' : short);
  const open = all.filter(({ accepted }) => accepted === undefined);
  const sum = (field: 'added' | 'removed'): number => files.reduce((total, file) => total + file[field], 0);
  return html`<dl class="figures">
    ${share(words.criteria(), criteria.filter(({ status }) => status === 'met').length, criteria.length, words.met(), criteria.some(({ status }) => status === 'unmet') ? 'bad' : 'warn')}
    ${share(words.checks(), evidence.filter(({ passed }) => passed).length, evidence.length, words.passed(), 'bad')}
    ${figure(words.findings(), open.length, words.stillOpen(), open.some(isSerious) ? 'bad' : 'plain')}
    ${figure(words.changes(), files.length, [words.files({ count: files.length }), files.length > 0 && ` +${sum('added')} −${sum('removed')}`])}
    ${!parts && figure(words.time(), duration(durationMs))}
  </dl>`;
}

export function pageOf(story: Story): string {
  const { name, meaning, tone, causes } = verdictOf(story);
  const { title, request, openedAt } = story;
  const sections = (
    story.parts ? [requests, proof, findings, changes] : [proof, findings, changes, timeline, reach, decisions]
  )
    .flatMap((part) => part(story) ?? [])
    .concat(fromPlugins(story));
  return html`<!doctype html>
<html lang="${presentLanguage()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${name}: ${title}</title>
<style>${new Html(STYLE)}</style>
<header class="${tone}">
  <div class="column">
    <p class="masthead"><span>Keelson</span><time datetime="${openedAt}">${openedAt.slice(0, 16).replace('T', ' ')} UTC</time></p>
    <h1><span class="verdict">${mark(tone)}${name}</span> ${prose(title)}</h1>
    <p class="meaning">${meaning}</p>
    ${causes.length > 0 && html`<ul class="causes">${causes.map((cause) => html`<li>${prose(cause)}</li>`)}</ul>`}
    ${request.trim() !== title && request.trim() !== '' && html`<details class="request"><summary>${words.request()}</summary><pre>${request}</pre></details>`}
    ${figures(story)}
  </div>
</header>
<nav aria-label="${words.contents()}"><ul class="column">${sections.map((each) => html`<li><a href="#${each.id}">${each.title}</a></li>`)}</ul></nav>
<main class="column">
${sections.map((each) => html`<section id="${each.id}"><h2>${each.title}</h2>${each.body}</section>`)}
</main>
<footer class="column">${footnote(story)}</footer>
</html>
`.source;
}
