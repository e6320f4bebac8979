// What a run is about, as its prompts come in.
import { redact } from '@keelson/workspace';
import { type Classification, classify, isGoAhead } from './classify.ts';
import { parse, type Sentence } from './clauses.ts';
import { shorten } from './prose.ts';

const LONGEST_GOAL = 400;
const LONGEST_ITEM = 200;
const MOST_ITEMS = 5;

export type Request = {
  goal: string;
  criteria: string[];
  nonGoals: string[];
  classification: Classification;
};

export interface Setting {
  /** What the run was about before this prompt. */
  standing?: Request;
  /** Files have changed or a plan stands, so a new request adds to the old one. */
  underWay: boolean;
  /** What the session's run before this one was about, when it only gave an answer. */
  discussed(): string | undefined;
  /** Why this is work whatever its wording. */
  ordered?: string;
}

/** Reasons quote the text, so its secrets go first. */
export const classifyText = (text: string): Classification => classify(parse(redact(text)));

export function requestAfter(prompt: string, { standing, underWay, discussed, ordered }: Setting): Request {
  const sentences = parse(prompt);
  const goAhead = isGoAhead(sentences);
  const working = standing && (underWay || standing.classification.path !== 'fast_path');
  if (goAhead && working) return standing;

  const agreedTo = goAhead ? (standing?.goal ?? discussed()) : undefined;
  if (agreedTo) {
    const agreed = requestOf(parse(agreedTo), agreedTo, 'tells the agent to go on with what was discussed');
    return { ...agreed, goal: shorten(`${prompt.trim()} (${agreedTo})`, LONGEST_GOAL) };
  }
  const latest = requestOf(sentences, prompt, ordered);
  if (!working) return latest;
  const isSideRemark = latest.classification.path === 'fast_path';
  if (isSideRemark) return { ...standing, nonGoals: merged(standing.nonGoals, latest.nonGoals) };
  const namesNewWork = sentences.some(({ clauses }) => clauses.some(({ act }) => act === 'change'));
  if (namesNewWork && !underWay) return latest;
  return {
    goal: shorten(`${standing.goal} ${latest.goal}`, LONGEST_GOAL * 2),
    criteria: merged(standing.criteria, latest.criteria),
    nonGoals: merged(standing.nonGoals, latest.nonGoals),
    classification: (standing.classification.path === 'regulated_path' ? standing : latest).classification,
  };
}

const merged = (earlier: string[], later: string[]): string[] =>
  [...new Set([...earlier, ...later])].slice(-MOST_ITEMS);

function requestOf(sentences: Sentence[], prompt: string, ordered?: string): Request {
  const items = (texts: string[]): string[] => texts.slice(0, MOST_ITEMS).map((text) => shorten(text, LONGEST_ITEM));
  const rulesOut = ({ act }: { act: string }): boolean => act === 'prohibition' || act === 'read-only';
  const criteria = sentences.filter(
    ({ text, books, clauses }) => books[0].criterion.test(text) && clauses.every(({ act }) => act !== 'read'),
  );
  return {
    goal: shorten(sentences.map(({ text }) => text).join(' ') || prompt.trim(), LONGEST_GOAL),
    criteria: items(criteria.map(({ text }) => text)),
    nonGoals: items(sentences.flatMap(({ clauses }) => clauses.filter(rulesOut).map(({ text }) => text))),
    classification: classify(sentences, ordered),
  };
}
