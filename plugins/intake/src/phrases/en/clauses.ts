// English shows a clause's act at its start: courtesies, then a verb or a question word.
import { type Act, anyOf, type Clause, group } from '../phrasebook.ts';
import { CHANGE_VERBS, NOUNISH_VERBS, READ_VERBS } from './verbs.ts';

const BREAK =
  /(,\s+and\s+(?!then\b|cons)|[,;:]\s+|\s+-+>?\s+|\s*[—–]\s*|\s+(?:and then|and(?! cons)|then|(?<!(?:one|body|all) )but)\s+|\s+(?=without\s|(?:can|could) you\s|don't (?:change|touch|edit|modify|fix)))/;

const FILLER = anyOf`^(?:${group`ok(?:ay)?|alright|yes|yeah|yep|sure|great|cool|nice|hm+|ah|oh|ugh|hey|hi|hello|yo|well|so|now|next|first|finally|also|and
  then|but|just|only(?! \S+ (?:\S+ )?(?:should|can|may|must)| (?:accept|allow|let|serve) )|simply|actually|maybe|quickly|briefly|roughly|carefully|still|again|i think|i guess|btw|wait|sorry|thanks(?! for| a lot| so much)|out of curiosity|no(?= i | we | just )`} +)+`;

/** These make what follows a request, even with a question mark. */
const REQUEST = anyOf`^(?:${group`please|kindly|(?:can|could|would|will) (?:you|someone)(?: be (?:able|so kind as) to)?|(?:(?:would|do) you )?mind|let's|let us
  help(?: me| us)?(?: to| with)?|go ahead and|try(?: to| and)?|feel free to|be sure to|(?:don't forget|remember) to|when you (?:get|have) a \w+
  (?:i|we)(?:'d| would)? (?:just |only |really )?(?:like|want|wanted|need|love)(?: for)?(?: you)? to|i wanna|wanted to|want to|also|just|now|maybe|possibly|quickly|briefly
  (?:(?:is there )?any (?:chance|way)(?: that)?|(?:do you )?think|i(?: was|'m| am)? wonder(?:ing)? (?:if|whether)) (?:you|we)(?: could| can| might|'d)
  (?:it(?:'d| would) be \w+|i(?:'d| would) (?:really )?(?:appreciate|love) it|i'd be \w+) if you(?: could|'d)?
  would it be (?:possible|ok(?:ay)?|too much trouble)(?: for you)? to|(?:is it possible for you|are you able) to`} +)+`;

/** These make a request only when a verb of change follows. */
const SUGGESTION = anyOf`^${group`(?:can|could) we|(?:we|you) (?:should|need to|have to|must|gotta|ought to)|need to|(?:it's )?time to|how about(?: we)?|why don't (?:you|we)
  it(?:'d| would) be \w+ to`} +(?:(?:please|also|just|now|probably|maybe|really) +)*`;

const EVERYTHING = group`anything(?! else)|a thing|any (?:of the )?(?:code|files?|changes|edits|fix(?:es)?)|(?:the |my )?(?:code|files|repo|codebase)|changes|edits|(?:it|them|this|that)(?= yet| now)|yet`;
const READ_ONLY = anyOf`
  \b(?:don't|do not|without|no need to|not asking you to|don't want you to|never) (?:actually |go )?(?:chang|edit|modify|touch|writ|fix|implement|mak|apply|alter|do)\w* ${EVERYTHING}(?: yet| for now| please| though| just yet| at all| now)*\W*$
  ^(?:don't|do not|without|no need to) (?:actually )?(?:(?:fix|implement|apply|do)\w*(?: it| them| this| that)?|chang\w+|edit\w*|modify\w*)\W*$
  \bno (?:code |file )?(?:changes|edits|edit|modifications|fixes|code|coding)(?: yet| for now| please| needed| necessary)*\W*$
  (?:^|\()(?:stay |this is |keep it )?read[- ]only(?: please| mode| question)?\W*$|^(?:change|touch|edit|modify) nothing|^leave (?:the code|everything|the files) (?:alone|as|un)|^hands off\W*$`;

const PROHIBITION = anyOf`^(?:i )?(?:don't(?! forget| let| allow| understand| get| know| see| like| think| (?:show|log|store|send|return|crash|expose|retry|render|print)\b)|do not(?! forget| let| allow| understand| (?:show|log|store|send|return|expose)\b)|never(?! log| store| let| allow| expose)|without|no need to|avoid (?:chang|touch|edit|modif|add|break)\w+|leave .{1,60} (?:alone|as is|untouched|unchanged)|keep .{1,60} (?:as is|as it is|unchanged|the same|intact)|no new|nothing to do with)\b`;

const ASSENT = anyOf`^${group`y|yes|yeah|yep|yup|ok(?:ay)?|sure|please|please do|go|go (?:ahead|on|for it)|continue|proceed|carry on|keep going|resume|next
  (?:do|fix|apply|implement|try) (?:it|that|this|them|both|so|all)|make it so|sounds good|lgtm|approved|agreed|try again|retry
  (?:(?:go with|do|take) )?(?:(?:option |number |#)?(?:\d|[a-d])\)?|the (?:first|second|third|last|former|latter)(?: one| option)?)`}(?: please| then| now)?[\s.!?]*$`;

const CHAT = anyOf`^${group`(?:many )?thanks?(?: you)?(?: (?:a lot|so much|very much|for .*))?|thx|ty|cheers|hi|hello|hey|there|(?:good|great|nice|well) \w+|great|cool|nice|perfect|awesome|got it|no|nope|sorry
  never ?mind|bye|i see|interesting|hm+|wait|stop|hold on|lol|(?:(?:that|it|this|all) )?(?:works|worked|helps|helped|makes sense|looks (?:good|great|fine)|did it)(?: now| great| perfectly)?|that's (?:all|it|great|perfect|helpful|clear)(?: for \w+)?`}\W*$`;

const QUESTION = anyOf`
  \?\W*$|^(?:what|why|how|where|which|who|whose|wtf)\b|^when (?:is|are|was|were|do|does|did|should|will|would)\b
  ^(?:is|are|was|were|does|did|has|should|shall|would|could|can|will|am)(?:n't)? (?!be\b|to\b|not\b|have\b|also\b|only\b|never\b)|^(?:do|have) (?:we|you|i|they|any|these|those)\b
  ^(?:i(?:'m| am| was|'d| would)? )?(?:just |still |really |a bit )?(?:wonder|curious|confused|unclear|lost|interested in|not sure (?:what|why|how|where|which|if|whether|i)|(?:don't|do not|can't) (?:really |quite )?(?:understand|get|follow|know|remember)|trying to (?:understand|figure|work out)|have an? (?:\w+ )?question)
  ^(?:q|(?:\w+ ){0,2}question|thoughts|eli5|tl;?dr)\b\W*$|^any (?:idea|thought|clue|reason|suggestion|advice|concern)|^(?:the )?(?:differences?|pros and cons|trade-?offs?|meaning|purpose|overview|summary|explanation|status) (?:between|of)\b|^(?:your )?(?:thoughts|opinion) on`;

const INNER_QUESTION = anyOf`\b(?:what|why|how(?: many \w+| much| come)?|where|which \w+)(?:'s| (?:does|do|is|are|did|would|should|can))\b|\b\S+ vs\.? \S+`;

const ANSWER = group`summary|overview|explanation|rundown|run-down|breakdown|walkthrough|tour|recap|review|audit|analysis|comparison|estimate|opinion|advice|thoughts|ideas|feedback|suggestions|recommendations?|list of|gist|tl;?dr|picture|sense|second pair of eyes`;

/** Verbs of change, and others, that ask only for an answer. */
const ASKS_FOR_ANSWER = anyOf`
  ^(?:write|make|give|draft|generate|provide|put together|do|prepare|get|offer|share|(?:i|we)(?:'d| would)? (?:need|want|like|love)) (?:me |us )?(?:up )?(?:[\w'-]+ ){0,4}${ANSWER}\b(?! (?:page|screen|view|component|endpoint|section|table|field|form|button|card|widget))(?!.*\b(?:to|in|into|as) (?:the |an? )?(?:\S+\.\w+|file|readme|docs?))
  ^(?:give|update|fill|catch|point|bring|take|talk|let|get) (?:me|us)\b(?! (?:sign|log|upload|export|filter|sort|drag|edit|choose|pick) | an? (?:\w+ )?(?:button|page|endpoint|flag|option|way to)| (?:on|onto|off|to|up to|back on) (?!speed|date on|the (?:file|code|line|place|right)|where|what))|^(?:take|have) an? (?:\w+ )?(?:look|peek|glance)|^(?:figure|work|point|map|lay|spell) out
  ^(?:go|step|talk|dig) (?:over|through|into)|^break (?:it |this )?down|^make sense|^sum up|^track down|^sanity.check|^pull up|^translate .* (?:plain english|layman)|^open \S+$|^git (?:status|log|diff|show|blame)|^ls\b`;

/** A fact for memory changes no file. "Remember the last tab" is a feature. */
const TO_REMEMBER = anyOf`^(?:remember|memori[sz]e|(?:keep|bear) in mind)(?: that\b| (?:we|i|our) | this\W*$|\W*$)`;

/** "Show a spinner while it loads" says what the program is to do. */
const BEHAVIOUR = anyOf`
  ^(?:show|list|print|count|report|rank|name)\b(?! (?:me|us|how|what|where|which|why|who)\b).*\b(?:(?:on|in|at|to) (?:the|each|every) (?:\S+ ){0,2}(?:page|screen|header|footer|sidebar|navbar|ui|dashboard|card|modal|dropdown|list|table|bar|top|bottom|row|form|view|component|widget|panel|tooltip|menu)\b|next to|instead|when(?:ever)? |while |if |below|above|under the|(?:of|for) each|by default|to (?:\w+ )?(?:users|customers|visitors|admins)|after |first\W*$)
  ^(?:show|print) (?:an?|only|more|fewer) (?!example|list|summary|diff\b|sample)|^(?:check|verify|confirm) .* before \w+ing\b[^?]*$|^run (?:on|under) |^run .*\b(?:on (?:every|each)|after (?:every|each)|when(?:ever)? (?:i|we|someone)|in ci|in parallel|nightly|automatically|before (?:every|each|commits|pushes)|as (?:a )?(?:non-)?root|--fix|migrations?|formatter|prettier|codemod|install|update|upgrade|publish|audit fix)\b
  ^read .* from (?:the |an? )?(?:env|config|vault)|^\w+ (?:[\w-]+ )?(?:should|must|needs|is|are|isn't|doesn't|does not|returns|crashes|fails|shows|takes)\b(?<!^\w+ (?:what|which|who|why|how|where|this|it|that) \w+)`;

const OBJECT_START = anyOf`^\S+ (?:the|an?|all|any|our|my|every|each|it|them|this|that|these|those|some|up|out|in|off|on|to|from|back|both|\d|v\d|_|¤|\S+\.\w)`;
const NOUN_USE = anyOf`^\S+[-.(/]\w|^\S+ (?:(?!(?:the|an?|what|that|it|which|sure|so)\b)[\w-]+ ){0,2}(?:is|are|was|were|isn't|doesn't|does|fails|failed|seems|keeps|crashes|should|takes|has)\b`;
const ORDER_BY_SHAPE =
  /^(?!(?:\w+(?:ing|ed|ly)|\w*[^s]s|i|we|you|they|it|in|on|at|for|from|with|by|to|of|about|after|before|if|when|while|because|since|that|not|all|here|there|maybe|like|got|found|saw|ran|had|given|as|only|just|or|both|even|inside|within|under|between|during|per|today|yesterday|what|how|why|where|which|who|are|were|did|do|can|should|would|could|will|have|wrote|made|think|sure)\b)[a-z-]+ (?:the|an?|all|our|my|every|users?) /;

/** A clause with a subject of its own, whose verbs go on after "and": "how do I build and publish it". */
const OPEN_ENDED = anyOf`\b(?:how|where|when|why|whether|if|what) (?:to|do|does|did|would|should|can|we|i|you|they|it)\b|^(?:should|do|does|did|can|is it|would it)\b|\bbetween\b`;
const REPAIR = /^(?:fix|repair|patch|correct|resolve|address)\b|^\w+ (?:it|them)(?: up| out)?[.!]*$/;

const isChangeVerb = (verb: string): boolean => CHANGE_VERBS.has(verb) || NOUNISH_VERBS.has(verb);

/** After "would you mind" or "how about", the verb ends in -ing. */
function withPlainVerb(text: string): string {
  return text.replace(/^([a-z]+)ing\b/, (whole, stem: string) => {
    const forms = [stem, `${stem}e`, stem.slice(0, -1)];
    return forms.find((form) => isChangeVerb(form) || READ_VERBS.has(form) || form === 'tak') ?? whole;
  });
}

function clauseOf(part: string, last: Clause | undefined): Clause & { polite: boolean } {
  const opening = FILLER.strip(part);
  const asked = REQUEST.strip(opening);
  const suggested = FILLER.strip(SUGGESTION.strip(asked));
  const polite = suggested !== opening;
  const text = polite ? withPlainVerb(suggested) : suggested;
  const as = (act: Act) => ({ act, text, polite });
  const verb = /^[a-z][\w-]*/.exec(text)?.[0] ?? '';

  if (READ_ONLY.test(text)) return as('read-only');
  if (PROHIBITION.test(text)) return as('prohibition');
  if (CHAT.test(text)) return as('chat');
  if (ASSENT.test(text) && (polite || !text.endsWith('?'))) return as('assent');
  if (ASKS_FOR_ANSWER.test(text) || TO_REMEMBER.test(text)) return as('read');
  if (READ_VERBS.has(verb) && !/^\w+\(/.test(text)) {
    if (!BEHAVIOUR.test(text) || (!polite && text.endsWith('?'))) return as('read');
    return as(NOUN_USE.test(text) ? 'statement' : 'change');
  }
  if (CHANGE_VERBS.has(verb) && !/^\S+[.(/]\w/.test(text) && (polite || !NOUN_USE.test(text))) return as('change');
  // A courtesy, or a request that is still going on, turns a closing question mark into politeness.
  const courteous = polite || last?.act === 'change';
  if (NOUNISH_VERBS.has(verb) && (polite || !NOUN_USE.test(text))) {
    const sure = OBJECT_START.test(text);
    if (courteous || sure || (last?.act !== 'read' && !text.endsWith('?'))) return as('change');
  }
  if (asked !== opening) return as(QUESTION.test(text.replace(/\?+$/, '')) && !/^do /.test(text) ? 'read' : 'change');
  if (QUESTION.test(opening)) return { act: 'read', text: opening, polite };
  if (ORDER_BY_SHAPE.test(text) || /^do (?:the|an?|all) /.test(text)) return as('change');
  return as(INNER_QUESTION.test(text) ? 'read' : 'statement');
}

export function clausesOf(sentence: string): Clause[] {
  const clauses: Clause[] = [];
  const parts = sentence.split(BREAK);
  for (let at = 0; at < parts.length; at += 2) {
    const [part, joint = ''] = [parts[at]?.trim(), parts[at - 1]];
    if (!part) continue;
    const last = clauses.at(-1);
    // ", and" starts a new order, where a bare "and" may only go on with a list of things to look at.
    const isNew = last?.act === 'read' && /then|,.*and/.test(joint) && !sentence.endsWith('?');
    const { polite, ...clause } = clauseOf(part, isNew ? undefined : last);
    const goesOn = !polite && /and|,/.test(joint) && clause.act !== 'read-only' && clause.act !== 'prohibition';
    const inQuestion =
      goesOn &&
      last?.act === 'read' &&
      ((/\?\W*$/.test(sentence) && QUESTION.test(last.text)) ||
        (OPEN_ENDED.test(last.text) && !/then|,.*and/.test(joint) && !REPAIR.test(clause.text)));
    const inOrder = last?.act === 'change' && clause.act === 'statement' && /and|,|:/.test(joint);
    // "It works without a key" reports a fact, and rules nothing out.
    const inReport = last?.act === 'statement' && clause.act === 'prohibition' && clause.text.startsWith('without');
    if (last && inReport) last.text += ` ${clause.text}`;
    else if (last && (inQuestion || inOrder)) last.text += `${joint.includes('and') ? ' and' : ','} ${clause.text}`;
    else clauses.push(clause);
  }
  return clauses;
}
