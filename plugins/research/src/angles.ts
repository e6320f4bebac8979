// Tells a new angle on a question from the same one in other words.
import type { Text } from '@keelson/plugin-kit';
import { isTopic, likeness, tokenize } from '@keelson/search';
import { ASPECTS, FILLER } from './aspects.ts';
import type { Plan } from './inputs.ts';
import { messages } from './messages.ts';

const FEWEST_ANGLES = 3;
/** The cosine from which two angles are one. */
const ALIKE = 0.65;

/** By term, the first term of its aspect. */
function aspectTable(): Map<string, string> {
  const lines = ASPECTS.trim().split('\n');
  return new Map(lines.flatMap((line) => tokenize(line).map((term, _, [first = term]) => [term, first] as const)));
}

export function problemsWithAngles({ question, searchAngles }: Pick<Plan, 'question' | 'searchAngles'>): Text[] {
  if (searchAngles.length < FEWEST_ANGLES) return [messages.fewAngles({ count: searchAngles.length })];
  const [aspects, filler] = [aspectTable(), new Set(tokenize(FILLER))];
  const termsOf = (text: string): string[] => {
    const terms = tokenize(text).filter((term) => aspects.has(term) || (isTopic(term) && !filler.has(term)));
    return [...new Set([...terms.map((term) => aspects.get(term) ?? term), ...(text.match(/\d+(\.\d+)*/g) ?? [])])];
  };
  const angles = searchAngles.map(({ angle, keywords }) => ({
    asked: termsOf(angle),
    whole: termsOf([angle, ...keywords].join(' ')),
  }));
  // What every angle names is the subject, which cannot tell them apart.
  const subject = new Set(angles[0]?.whole.filter((term) => angles.every(({ whole }) => whole.includes(term))));
  const inQuestion = termsOf(question);
  const own = (terms: string[]): string[] => terms.filter((term) => aspects.has(term) || !subject.has(term));
  const isAlike = (one: string[], other: string[]): boolean => {
    const [left, right] = [own(one), own(other)];
    if (left.length + right.length === 0) return true;
    // The same thing may be asked of each candidate that the question names.
    const namesAnother = (terms: string[], rest: string[]): boolean =>
      terms.some((term) => inQuestion.includes(term) && !aspects.has(term) && !rest.includes(term));
    if (namesAnother(left, right) && namesAnother(right, left)) return false;
    const { shared, cosine } = likeness(left, right);
    const sharesAspect = left.some((term) => right.includes(term) && (aspects.has(term) || !inQuestion.includes(term)));
    return cosine >= ALIKE && (sharesAspect || shared === Math.max(left.length, right.length));
  };
  return angles.flatMap(({ asked, whole }, index) => {
    const earlier = angles
      .slice(0, index)
      .findIndex((each) => isAlike(each.asked, asked) || isAlike(each.whole, whole));
    return earlier < 0 ? [] : messages.rephrased({ number: index + 1, earlier: earlier + 1 });
  });
}
