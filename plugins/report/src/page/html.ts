// Markup in which whatever is put into a template stays text, unless it is markup made here.
import { type Text, textOf } from '@keelson/plugin-kit';

export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Html | Text | number | false | undefined | readonly Content[];

/** Control characters, and those that reorder text, are shown as what they are: they can hide code from a reader. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: that is what it finds
const HIDDEN = /[\0-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g;

const escaped = (text: string): string =>
  text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(HIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return typeof content === 'number' ? String(content) : escaped(textOf(content as Text));
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(parts.map((part, at) => part.replace(/\n\s*/g, '\n') + sourceOf(contents[at])).join(''));

/** Messages mark commands and names with backticks. */
export const prose = (text: Text): Content =>
  textOf(text)
    .split(/`([^`\n]+)`/)
    .map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
