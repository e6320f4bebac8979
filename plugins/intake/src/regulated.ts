import type { Clause, Sentence } from './clauses.ts';
import type { Topic } from './phrases/phrasebook.ts';

export interface Regulation {
  topic: Topic;
  /** The words that showed it. */
  phrase: string;
}

/** A mere report of these is regulated. "CI is red" is not: its repair is mostly in ordinary code. */
const GRAVE: readonly Topic[] = ['security', 'auth', 'secrets'];

/** A path is judged when the file is touched, by a table of its own. A page's path says that the change is to words. */
const PATH = /[\w.-]+(?:\/[\w.-]+)*\/[\w-]+\.(?!md\b)\w+/g;

function topicsIn(clause: Clause, { books }: Sentence): Regulation[] {
  const object = (clause.text.split(books[0].aside)[0] ?? '').replace(PATH, '_');
  const isHarmless = ({ 0: phrase, index }: RegExpExecArray): boolean => {
    const end = index + phrase.length;
    const head = object.slice(0, end) + object.slice(end).split(books[0].place ?? '\n')[0];
    return books.some(({ harmless }) => harmless.test(head));
  };
  return books.flatMap(({ topics }) =>
    (Object.keys(topics) as Topic[]).flatMap((topic) => {
      const match = topics[topic].exec(object);
      return match && !isHarmless(match) ? [{ topic, phrase: match[0] }] : [];
    }),
  );
}

function search(sentences: Sentence[], counts: (clause: Clause, sentence: Sentence) => boolean): Regulation[] {
  return sentences.flatMap((sentence) =>
    sentence.clauses.filter((clause) => counts(clause, sentence)).flatMap((clause) => topicsIn(clause, sentence)),
  );
}

const isGrave = ({ topic }: Regulation): boolean => GRAVE.includes(topic);

/** What makes a request for work regulated: the object of a change, or a reported problem that is to be repaired. */
export function regulationOf(sentences: Sentence[]): Regulation | undefined {
  const [named] = search(sentences, ({ act }) => act === 'change');
  if (named) return named;
  const namesItsObject = sentences.some(({ clauses, books }) =>
    clauses.some(({ act, text }) => act === 'change' && !books[0].refersBack.test(text)),
  );
  if (namesItsObject) return undefined;
  const isProblem = ({ act, text }: Clause, { books }: Sentence): boolean =>
    act === 'read' || (act === 'statement' && books[0].problem.test(text));
  return search(sentences, isProblem).find(isGrave);
}
