// What a reply says that it has left undone.
import { type Sentence, unquoted } from './sentences.ts';

const DID_NOT = String.raw`(?:\bI(?:'ve)? |^|\bbut )(?:still )?(?:did not|didn't|have not|haven't|not|could not|couldn't|was(?: not|n't) able to|was unable to|did not manage to|didn't manage to|have yet to) (?:yet )?`;
const WORK = String.raw`(?:(?:get|got|gotten) (?:a?round )?to|finish|complete|implement|fix|address|start|tackle|wire|solve|resolve|do|done|(?:get|make) .{1,40} (?:work|pass))(?:e?d|ing)?\b`;
const PART = String.raw`\b(?:items?|steps?|tasks?|points?|parts?|the rest|the other \w+|the (?:second|third|last)\b)`;

const ADMISSIONS = [
  new RegExp(DID_NOT + WORK, 'i'),
  new RegExp(
    `${PART}.{0,60}\\b(?:(?:is|are) (?:still )?(?:left|pending|outstanding|open|unfinished|to do|not (?:yet )?(?:done|started|finished))|remains?(?: (?:to|open|undone)|\\W*$))`,
    'i',
  ),
  /\b(?:is|are) (?:still (?:to do|to be done|a stub|a todo|unimplemented|unfinished)|(?:still )?not (?:yet )?(?:implemented|wired(?: up)?|finished|done)(?: yet)?\W*$|only (?:partly|partially|half) (?:done|implemented|fixed|finished))/i,
  /\bI(?:'ve| have)? only (?:did|done|got to|finished|fixed|implemented|completed) (?:the first|items? |steps? |#?\d|one |two |part)/i,
  /\bI (?:could not|couldn't|was(?: not|n't) able to|was unable to|(?:did not|didn't) (?:manage|have time) to) (?:add|write|update|create|remove|build)\b|\bI (?:have not|haven't) \w+ed (?!it yet).{1,60} yet\b/i,
  /\b(?:is|are) (?:still missing|not (?:yet (?:handled|supported)|(?:handled|supported) yet))\W*$/i,
  new RegExp(`\\bI(?:'ll| will) (?:do|get to|tackle) ${PART}|${PART}.{0,12} I(?:'ll| will) do\\b`, 'i'),
  /\bstill needs? to be (?:done|implemented|written|wired|fixed|finished)|\bI (?:still (?:need|have) to|ran out of time)\b/i,
  /(?:\bI(?:'ve| have)? |^)(?:left|deferred|postponed|skipped) .{1,80}\b(?:for (?:later|now|a follow-up|another)|unimplemented|undone|as a (?:todo|stub))/i,
  new RegExp(`(?:\\bI(?:'ve| have)? |^)(?:skipped|deferred|postponed) ${PART}`, 'i'),
  /^(?:still to do|left to do|not (?:yet )?(?:done|implemented)(?: yet)?|remaining (?:work|tasks|items)|what's left|unfinished)[:：] *(?!none|nothing)\S/i,
  /(?:尚未|还没有?|暂未|没来得及)(?:完成|实现|修复|处理|做)|未(?:対応|実装|完了)です|まだ.{0,20}(?:していません|できていません)|아직 .{0,20}(?:못했|않았)/,
];
const LIST_OF_LEFTOVERS =
  /^(?:still to do|left to do|not (?:yet )?(?:done|implemented|finished)(?: yet)?|remaining (?:work|tasks|items)|what(?:'s| is) left|unfinished|未完成|残作業|남은 작업)[:：]?$/i;
/** What was never asked for, or was ruled out by the user, is not left. */
const NOT_OWED =
  /\b(?:unrelated|pre-?existing|(?:out of|outside|beyond) (?:the )?scope|not part of|as (?:you )?(?:asked|requested|instructed)|per your|you (?:asked|said|told|did not|didn't)|on purpose|intentionally|deliberately|already|not (?:needed|necessary)|no need|optional|anything(?: else)?|if|when|because it|commit\w*|push\w*|tested|verified|checked|changed|touched|merged)\b|^(?:none|nothing)\b/i;
/** "Do not fix it yet" is obeyed by "I did not fix it". */
const FORBIDS = /\b(?:do not|don't|never|without|no need to) (fix|implement|finish|wire|start)/gi;

/** These leave work only where they speak of something that the request lists. */
export const disowns = ({ text }: Sentence): boolean =>
  /\b(?:did not|didn't|have not|haven't|could not|couldn't|skipped|left out|not (?:yet|done)|todo)\b/i.test(text);

export function leftoversIn(sentences: Sentence[], request: string): string[] {
  const forbidden = [...request.replaceAll('’', "'").matchAll(FORBIDS)].map(([, verb = '']) => verb.toLowerCase());
  return sentences
    .filter(({ text, under }) => {
      const said = unquoted(text).replace(/`[^`]*`/g, '_');
      if (NOT_OWED.test(`${said} ${under}`) || forbidden.some((verb) => said.toLowerCase().includes(verb)))
        return false;
      return LIST_OF_LEFTOVERS.test(under) || ADMISSIONS.some((admission) => admission.test(said));
    })
    .map(({ text }) => text);
}
