import { stripVTControlCharacters } from 'node:util';
import { fill, type Text, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { LANGUAGES, type Language, type Tag } from './catalogues/index.ts';
import { messages, NAMESPACE } from './messages.ts';

const MAX_LISTED = 3;

/** Other people's text, made safe and short enough for one line. A secret goes first: cut short, it would be missed. */
export function brief(text: string, most: number): string {
  const [line = ''] = redact(stripVTControlCharacters(text))
    .trim()
    .split(/[\r\n]/);
  const characters = [...line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]+/gu, ' ').trim()];
  if (characters.length <= most) return characters.join('');
  return `${characters
    .slice(0, most - 1)
    .join('')
    .replace(/ \S{0,15}$/, '')}…`;
}

/** Words in one language. */
export class Voice {
  readonly #language: Language;

  constructor(tag: Tag) {
    this.#language = LANGUAGES[tag];
  }

  /** A message that the catalogue lacks, such as another plugin's, stays in English. */
  say(text: Text): string {
    if (typeof text === 'string' || !text.id.startsWith(`${NAMESPACE}.`)) return textOf(text);
    const catalogue: Record<string, string> = this.#language.catalogue;
    const template = catalogue[text.id.slice(NAMESPACE.length + 1)];
    return template === undefined ? text.text : fill(template, text.values);
  }

  list(items: string[]): string {
    const { comma, and } = this.#language.marks;
    const shown = items.length > MAX_LISTED ? items.slice(0, MAX_LISTED - 1) : [...items];
    if (shown.length < items.length) shown.push(this.say(messages.more({ count: items.length - shown.length })));
    const last = shown.pop() ?? '';
    return shown.length > 0 ? `${shown.join(comma)}${and}${last}` : last;
  }

  commands(commands: string[]): string {
    return this.list(commands.map((command) => `\`${brief(command, 60)}\``));
  }

  /** Ends each with a full stop, unless it has one. */
  sentences(parts: Text[]): string {
    const { space, stop } = this.#language.marks;
    return parts
      .map((part) => this.say(part))
      .map((said) => (/[.!?…。！？]$/.test(said) ? said : `${said}${stop}`))
      .join(space);
  }
}
