import { CHINESE } from './phrases/chinese.ts';
import { ENGLISH } from './phrases/english.ts';
import type { Phrasebook } from './phrases/phrasebook.ts';
import { languageOf, sentencesOf, withoutQuotes } from './prose.ts';

/** What a clause does. */
export type Act = 'change' | 'read' | 'read-only' | 'prohibition' | 'assent' | 'chat' | 'statement';

export interface Clause {
  act: Act;
  /** Without its opening courtesies. */
  text: string;
}

export interface Sentence {
  /** As the user wrote it. */
  text: string;
  clauses: Clause[];
  /** Its own language's first. English follows, as technical terms stay English in any language. */
  books: [Phrasebook, ...Phrasebook[]];
}

export function parse(prompt: string): Sentence[] {
  return sentencesOf(prompt).map((text) => {
    const plain = withoutQuotes(text);
    const books: Sentence['books'] = languageOf(plain) === 'zh' ? [CHINESE, ENGLISH] : [ENGLISH];
    return { text, books, clauses: clausesOf(plain, books[0]) };
  });
}

function clausesOf(sentence: string, book: Phrasebook): Clause[] {
  const asksQuestion = /[?？]$/.test(sentence);
  const clauses: Clause[] = [];
  for (const part of sentence.split(book.clauseBreak)) {
    if (!part.trim()) continue;
    const last = clauses.at(-1);
    const clause = clauseOf(part.trim(), book, last);
    // "How do I build and publish it?" is one question.
    const governed = last?.act === 'read' && asksQuestion && book.question.test(last.text) && !isRequest(part, book);
    if (last && (governed || (clause.act === 'statement' && last.act === 'change'))) last.text += `, ${clause.text}`;
    else clauses.push(clause);
  }
  return clauses;
}

function isRequest(part: string, book: Phrasebook): boolean {
  const opening = part.trim().replace(book.filler, '');
  return book.request.test(opening) || book.suggestion.test(opening);
}

function clauseOf(part: string, book: Phrasebook, last: Clause | undefined): Clause {
  const opening = part.replace(book.filler, '');
  const asked = opening.replace(book.request, '');
  const text = asked.replace(book.suggestion, '').replace(book.filler, '');
  const as = (act: Act): Clause => ({ act, text });

  if (book.readOnly.test(text)) return as('read-only');
  if (book.prohibition.test(text)) return as('prohibition');
  if (book.chat.test(text)) return as('chat');
  if (book.assent.test(text)) return as('assent');
  if (book.read.test(text)) return as('read');

  // A courtesy, or a request that is still going on, turns a closing question mark into politeness.
  const polite = text !== opening || last?.act === 'change';
  const question = book.question.test(polite ? text.replace(/[吗么]?[?？]*$/, '') : opening);
  if (book.change.test(text) && !question) return as('change');
  if (question || (asked === opening && book.question.test(opening))) return { act: 'read', text: opening };
  // After "please", a verb that is not in the table is still a request.
  return as(asked !== opening || book.imperative?.test(text) ? 'change' : 'statement');
}
