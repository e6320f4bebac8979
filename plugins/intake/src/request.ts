// What a run is about, as its prompts come in.
import type { Text } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { gapsIn } from './clarity.ts';
import { type Classification, classify, inBrief, isGoAhead } from './classify.ts';
import { asWritten, clausesIn, type Prompt, parse } from './clauses.ts';
import { messages } from './messages.ts';
import { shorten } from './prose.ts';
import type { Gap } from './records.ts';

const LONGEST_GOAL = 400;
const LONGEST_ITEM = 200;
const MOST_ITEMS = 5;

export type Request = {
  goal: string;
  criteria: string[];
  nonGoals: string[];
  classification: Classification;
  /** What the words leave open. */
  gaps?: Gap[];
};

export interface Setting {
  /** What the run was about before this prompt. */
  standing?: Request;
  /** Files have changed or a plan stands, so a new request adds to the old one. */
  underWay: boolean;
  /** What the session's run before this one was about, when it only gave an answer. */
  discussed(): string | undefined;
  /** Why this is work whatever its wording. */
  ordered?: Text;
}

/** Reasons quote the text, so its secrets go first. */
export const classifyText = async (text: string): Promise<Classification> => classify(await parse(redact(text)));

export async function requestAfter(prompt: string, setting: Setting): Promise<Request> {
  const { standing, underWay, discussed, ordered } = setting;
  const parsed = await parse(prompt);
  const goAhead = isGoAhead(parsed);
  const working = standing && (underWay || standing.classification.path !== 'fast_path');
  if (goAhead && working) return standing;

  const agreedTo = goAhead ? (standing?.goal ?? discussed()) : undefined;
  if (agreedTo) {
    const agreed = requestOf(await parse(agreedTo), agreedTo, messages.goesOnAsDiscussed());
    return { ...agreed, gaps: [], goal: shorten(`${prompt.trim()} (${agreedTo})`, LONGEST_GOAL) };
  }
  const latest = requestOf(parsed, prompt, ordered);
  if (!working) return latest;
  const isSideRemark = latest.classification.path === 'fast_path';
  const [before, now] = [standing.classification, latest.classification];
  const nonGoals = merged(standing.nonGoals, latest.nonGoals);
  if (isSideRemark) return { ...standing, nonGoals, classification: { ...before, ...lastingOf(before, now) } };
  const namesNewWork = clausesIn(parsed).some(({ act }) => act === 'change');
  if (namesNewWork && !underWay && !isCorrection(parsed)) return latest;
  return {
    goal: shorten(
      `${standing.goal}${/[.!?;…。！？]$/.test(standing.goal) ? '' : ';'} ${latest.goal}`,
      LONGEST_GOAL * 2,
    ),
    criteria: merged(standing.criteria, latest.criteria),
    nonGoals,
    classification: { ...(before.path === 'regulated_path' ? before : now), ...lastingOf(before, now) },
    // Work that is under way has settled its scope, but not what may be deleted.
    gaps: [...new Set([...(standing.gaps ?? []), ...(latest.gaps ?? []).filter((gap) => gap !== 'scope')])],
  };
}

/** What any prompt of a run has said of its work holds for the rest of it. An order to undo is only for its own turn. */
function lastingOf(before: Classification, now: Classification): Partial<Classification> {
  const checks = [...new Set([...(before.aboutChecks ?? []), ...(now.aboutChecks ?? [])])];
  const mentions = [...new Set([...(before.mentions ?? []), ...(now.mentions ?? [])])];
  return {
    forced: before.forced ?? now.forced,
    // A fix or a feature stays one when a tidying is added to it.
    asks: before.asks === 'fix' || before.asks === 'feature' ? before.asks : (now.asks ?? before.asks),
    noTests: before.noTests ?? now.noTests,
    aboutChecks: checks.length > 0 ? checks : undefined,
    mentions: mentions.length > 0 ? mentions : undefined,
    undo: now.undo,
  };
}

const merged = (earlier: string[], later: string[]): string[] =>
  [...new Set([...earlier, ...later])].slice(-MOST_ITEMS);

/** It opens by amending or adding to what was asked, and does not put something else in its place. */
const CORRECTION =
  /^(?:no\b|not\b|nope|actually|wait|oops|sorry|i meant?|also|and\b|but\b|不对|不是|等等|我是说|另外|还有|再|いや|違う|ちがう|やっぱり|あと|아니|잠깐|그리고)/;
const WITHDRAWAL = /\binstead\W*$|never ?mind|forget (?:it|that)|scratch that|算了|やめて|취소/;

function isCorrection({ sentences }: Prompt): boolean {
  return CORRECTION.test(sentences[0]?.plain ?? '') && !sentences.some(({ plain }) => WITHDRAWAL.test(plain));
}

function requestOf(parsed: Prompt, prompt: string, ordered?: Text): Request {
  const { sentences } = parsed;
  const classification = inBrief(classify(parsed, ordered));
  const items = (texts: string[]): string[] => texts.slice(0, MOST_ITEMS).map((text) => shorten(text, LONGEST_ITEM));
  const rulesOut = ({ act }: { act: string }): boolean => act === 'prohibition' || act === 'read-only';
  const criteria = sentences.filter(
    ({ plain, book, clauses }) => book.criterion.test(plain) && clauses.every(({ act }) => act !== 'read'),
  );
  return {
    goal: shorten(sentences.map(({ text }) => text).join(' ') || prompt.trim(), LONGEST_GOAL),
    criteria: items(criteria.map(({ text }) => text)),
    nonGoals: items(
      sentences.flatMap((sentence) => sentence.clauses.filter(rulesOut).map(({ text }) => asWritten(text, sentence))),
    ),
    classification,
    gaps: classification.path === 'fast_path' ? [] : gapsIn(parsed),
  };
}
