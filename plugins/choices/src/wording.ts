// A choice as a person reads it, and their reply as one of its options.

import type { WordedChoice } from '@keelson/contracts/choices';
import { textOf } from '@keelson/plugin-kit';
import type { Choice, ChoiceOption } from '@keelson/protocol';
import { messages } from './messages.ts';

export function worded({ id, question, options }: Choice, limit = options.length): WordedChoice {
  return {
    id,
    header: 'Keelson',
    question: textOf(question),
    options: options.slice(0, limit).map(({ label, description = '', preview }, index) => ({
      label: textOf(index === 0 ? messages.recommended({ label }) : label),
      description: textOf(description),
      preview,
    })),
  };
}

export const optionLines = (choice: Choice): string =>
  worded(choice)
    .options.map(({ label, description }, index) => `  ${index + 1}. ${label}${description && `: ${description}`}`)
    .join('\n');

export const cardOf = (choice: Choice): string =>
  textOf(messages.card({ question: choice.question, options: optionLines(choice) }));

/** Without case, width, spacing and punctuation. `+` and `#` stay, or C++ would be C. */
export const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s!-"$-*,-/:-@[-`{-~、。“”‘’「」]/g, '');

const NUMBER = /^(?:option|number|no|#|选项|选|第)?(\d{1,2})(?:个|项|番|번)?(?:please|pls)?$/;
/** "2, but keep the old name". A bare space is not enough: "2 tests fail" chooses nothing. */
const LEADING_NUMBER = /^\s*(\d{1,2})\s*[,.:;)、。-](?!\d)/;

/** `shown` holds the labels as they were put to the user, whose language may since have changed. */
export function optionNamed({ options }: Choice, reply: string, shown: string[] = []): ChoiceOption | undefined {
  const said = plain(reply);
  const named = options.find(({ id, label }, index) => {
    const names = [id, textOf(label), shown[index] ?? '', textOf(messages.recommended({ label }))];
    return said !== '' && names.some((name) => plain(name) === said);
  });
  const number = LEADING_NUMBER.exec(reply.normalize('NFKC')) ?? (/\d\D+\d/.test(reply) ? null : NUMBER.exec(said));
  return named ?? options[Number(number?.[1]) - 1];
}
