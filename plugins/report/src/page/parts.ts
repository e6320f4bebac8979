// The small shapes that the page is made of.
import type { Text } from '@keelson/plugin-kit';
import { MARKS, type Tone } from '../story/summary.ts';
import { type Content, type Html, html } from './html.ts';

export interface Section {
  id: string;
  title: Text;
  body: Content;
}

/** Colour is never the only sign: the shape differs too, and `label` says it in words. */
export const mark = (tone: Tone, label?: Text): Html =>
  label
    ? html`<span class="mark ${tone}" role="img" aria-label="${label}">${MARKS[tone]}</span>`
    : html`<span class="mark ${tone}" aria-hidden="true">${MARKS[tone]}</span>`;

export const tag = (text: Text, tone: Tone = 'plain'): Html => html`<span class="tag ${tone}">${text}</span>`;

export const row = (lead: Content, main: Content, under?: Content): Html =>
  html`<li>${lead}<div><p>${main}</p>${under}</div></li>`;

export const rows = (items: Content[]): Content => items.length > 0 && html`<ul class="rows">${items}</ul>`;

export const aside = (content: Content): Content => !!content && html`<p class="aside">${content}</p>`;

export const subheading = (title: Text): Html => html`<h3>${title}</h3>`;

/** The folder is dimmed, so that the eye finds the name. */
export function pathName(path: string): Html {
  const cut = path.lastIndexOf('/') + 1;
  return html`<span class="path"><span>${path.slice(0, cut)}</span>${path.slice(cut)}</span>`;
}
