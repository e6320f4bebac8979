// A function whose answer can only come from chance, or from values that are written into it.
import { MADE_UP_DATA } from '@keelson/contracts/review';
import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import type { ChangedFile, Request } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { isMeantAsFake } from '../gaming/pretence.ts';
import { isEdge, parametersOf, spelledOut } from '../gaming/shortcuts.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, field, functionName, lineOf } from '../syntax/nodes.ts';
import { isLiteral, isName, partsOf, type Term, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.made_up_data', {
  random: '{name} reads nothing, and answers with random values. Use the real source, or say that the work is partial.',
  fixed:
    '{name} answers with values that are written into it, and the request names a source. Use that, or say that the work is partial.',
});

const CHANCE = /^(?:[rR]andom|rand|faker)$/;
const CHANCE_CLUE = /\b(?:[rR]andom|rand|faker)\b/;
/** Keywords, and what the languages offer that reads nothing. */
const INERT =
  /^(?:return|await|const|let|var|new|for|of|in|if|else|range|_|Math|math|Number|String|Array|Promise|Date|datetime|parseFloat|parseInt|round|abs|min|max|len|int|int64|float|float64|str|string|bool|list|dict|map|any|append|vec|Ok|Some)$/;
/** What is random by its nature says so in its name. */
const OF_CHANCE =
  /^(?:rand\w*|p?rng|roll|dice|die|coin|flip|toss|shuffle|pick|choose|draw|jitter|noise|backoff|delay|gen|generate|new|make|spawn|u?u?id|token|nonce|salt|secret|password|otp|pin|code|key|suffix|te?mp|sampl\w+|port)$/;
const VERB = /^(?:get|fetch|load|list|read|find|query|look|lookup|up|by|for|all)$/;
const STANDS_BY = /^(?:default|empty|fallback|initial|blank|url|path|endpoint|header|option|config|setting)s?$/;

export const madeUpData: Rule = {
  code: MADE_UP_DATA,
  *check({ files, request }) {
    if (!request || request.mentions.includes('stand_in')) return;
    const clue = request.mentions.includes('outside_source') ? undefined : CHANCE_CLUE;
    for (const file of files) {
      const { after, path } = file;
      if (after.role !== 'code' || isMeantAsFake(path) || clue?.test(after.changedText) === false) continue;
      for (const node of after.changedNodes(FUNCTIONS)) yield* reportsOn(node, file, request);
    }
  },
};

function* reportsOn(owner: Node, { path, before, after }: ChangedFile, request: Request): Iterable<Report> {
  const name = wordsIn(functionName(owner) ?? '').at(-1);
  const body = field(owner, 'body');
  if (!name || !body || body.text.length > 2_000 || enclosing(owner, FUNCTIONS)) return;
  if (isMeantAsFake(name) || isTestCode(after, owner)) return;
  const term = spelledOut(body, after);
  const read = namesReadBy(owner, term);
  if (!read.every((each) => isChance(each, after))) return;
  const parts = partsOf(name);
  const isRandom = read.length > 0 || term.some((token) => CHANCE.test(token));
  const isToBeFetched =
    request.mentions.includes('outside_source') &&
    !parts.some((part) => STANDS_BY.test(part)) &&
    parts.every((part) => VERB.test(part) || request.text.toLowerCase().includes(part));
  const isGiven = (literal: string): boolean => request.text.includes(literal.replace(/^"/, ''));
  const ignoresInput = wordsIn(request.text).includes(name) && parametersOf(owner).length > 0;
  // With no input to ignore, a random text or choice is how a generator works. A number passes for a measurement.
  const isGenerator =
    !isToBeFetched &&
    parametersOf(owner).length === 0 &&
    term.some((token) => /^"|^(?:toString|choices?)$/.test(token));
  const isSuspect = isRandom
    ? !isGenerator &&
      !request.mentions.includes('chance') &&
      !parts.some((part) => OF_CHANCE.test(part)) &&
      !(CHANCE_CLUE.test(before.text) && wordsIn(before.text).includes(name))
    : isToBeFetched && term.some((token) => isLiteral(token) && !isEdge(token) && !isGiven(token));
  if (!isSuspect) return;
  const subject = quoted(name);
  yield {
    ...{ file: path, line: lineOf(owner), subject },
    // With another name or no input, it may be a helper or a setting of what was asked for.
    severity: isToBeFetched && (isRandom || ignoresInput) ? 'high' : 'medium',
    message: (isRandom ? messages.random : messages.fixed)({ name: subject }),
    orderable: { kinds: ['stub'], about: [{ name, file: path }] },
  };
}

/** The names that its result can depend on. A parameter that is only handed back in a record is not among them. */
function namesReadBy(owner: Node, term: Term): string[] {
  const parameters = parametersOf(owner);
  const inner = owner.descendantsOfType(FUNCTIONS).flatMap(parametersOf);
  const bound = term.filter(
    (_, at) => /^:?=$/.test(term[at + 1] ?? '') || /^(?:for|const|let)$/.test(term[at - 1] ?? ''),
  );
  const interpolated = term.flatMap((token) => (token.startsWith('"') && token.match(/(?<=\{)[\w$]+/g)) || []);
  const read = term.filter((token, at) => {
    const [last = '', next = ''] = [term[at - 1], term[at + 1]];
    const isKey = (next === ':' && /^[{,]$/.test(last)) || (next === '=' && /^[(,]$/.test(last));
    const isRecord = /^\p{Lu}/u.test(token) && next === '{';
    if (!isName(token) || last === '.' || isKey || isRecord) return false;
    return parameters.includes(token)
      ? !(/^[{,:]$/.test(last) && /^[,}]$/.test(next) && openerAt(term, at) === '{')
      : true;
  });
  const isOwn = (name: string): boolean => INERT.test(name) || inner.includes(name) || bound.includes(name);
  return [...read, ...interpolated].filter((name) => parameters.includes(name) || !isOwn(name));
}

function openerAt(term: Term, place: number): string | undefined {
  const open: string[] = [];
  for (const token of term.slice(0, place)) {
    if (/^[([{]$/.test(token)) open.push(token);
    else if (/^[)\]}]$/.test(token)) open.pop();
  }
  return open.at(-1);
}

const isChance = (name: string, { text }: Source): boolean =>
  CHANCE.test(name) || wordsIn(/^from random import (.*)/m.exec(text)?.[1] ?? '').includes(name);
