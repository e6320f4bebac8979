import { stripVTControlCharacters } from 'node:util';
import type { Text } from '@keelson/plugin-kit';
import { textIn } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { messages } from './messages.ts';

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
  readonly #language: string;

  constructor(language: string) {
    this.#language = language;
  }

  say(text: Text): string {
    return textIn(this.#language, text);
  }

  list(items: string[]): string {
    const shown = items.length > MAX_LISTED ? items.slice(0, MAX_LISTED - 1) : [...items];
    if (shown.length < items.length) shown.push(this.say(messages.more({ count: items.length - shown.length })));
    const last = shown.pop() ?? '';
    return shown.length > 0 ? this.say(messages.list({ items: shown.join(this.say(messages.comma())), last })) : last;
  }

  commands(commands: string[]): string {
    return this.list(commands.map((command) => `\`${brief(command, 60)}\``));
  }

  /** Ends each with a full stop, unless it has one. */
  sentences(parts: Text[]): string {
    return parts
      .map((part) => this.say(part))
      .map((said) => (/[.!?…。！？]$/.test(said) ? said : this.say(messages.sentence({ said }))))
      .join(this.say(messages.space()));
  }
}
