import { PHRASEBOOKS } from './phrases/index.ts';
import type { Clause, Language, Phrasebook } from './phrases/phrasebook.ts';
import { withPackagesMarked } from './phrases/terms.ts';
import { languageOf, ownWordsOf, withoutQuotes } from './prose.ts';

export interface Sentence {
  /** As the user wrote it. */
  text: string;
  /** As the phrasebook sees it. */
  plain: string;
  clauses: Clause[];
  book: Phrasebook;
}

export interface Prompt {
  sentences: Sentence[];
  language: Language;
  /** An error or a failing test was pasted. */
  pastedFailure: boolean;
}

let latest: [text: string, parsed: Promise<Prompt>] | undefined;

/** A hook reads its prompt twice: for a hold, and in Critical. */
export function parse(prompt: string): Promise<Prompt> {
  if (latest?.[0] !== prompt) latest = [prompt, read(prompt)];
  return latest[1];
}

async function read(prompt: string): Promise<Prompt> {
  const { sentences: texts, pastedFailure } = ownWordsOf(prompt);
  const unquoted = texts.map((text) => withoutQuotes(text).normalize('NFKC'));
  const language = languageOf(unquoted.join('\n'));
  const sentences: Sentence[] = [];
  for (const [at, text] of texts.entries()) {
    const words = unquoted[at] ?? '';
    const own = languageOf(words);
    // A Japanese sentence may be all kanji.
    const book = await PHRASEBOOKS[own === 'zh' && language === 'ja' ? 'ja' : own]();
    const marked = withPackagesMarked(words.toLowerCase().replaceAll('’', "'"));
    const plain = book.respell?.(marked) ?? marked;
    sentences.push({ text, plain, book, clauses: book.clausesOf(plain) });
  }
  return { sentences, language, pastedFailure };
}

export const clausesIn = ({ sentences }: Prompt): Clause[] => sentences.flatMap(({ clauses }) => clauses);

/** Part of a sentence in the user's own letter case, unless its spelling was evened out. */
export function asWritten(part: string, { text }: Sentence): string {
  const wanted = part.replaceAll('¤', '');
  const at = text.toLowerCase().indexOf(wanted);
  return at < 0 ? wanted : text.slice(at, at + wanted.length);
}
