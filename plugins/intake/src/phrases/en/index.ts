import { anyOf, group, type Phrasebook, phrases } from '../phrasebook.ts';
import { clausesOf } from './clauses.ts';
import { LEANINGS } from './leanings.ts';
import { PAIRS } from './pairs.ts';
import { SIGNALS } from './signals.ts';
import { respell } from './spelling.ts';
import { TOPICS } from './topics.ts';

const DOCS = group`readme|docs?|documentation|docstrings?|jsdoc|changelog|guide|tutorial|faq|wiki|blog post|\S+\.md`;
const WORDS = group`typos?|spelling|misspel\w+|grammar|wording|capitali[sz]ation|translations?|diagram|instructions|section|(?:a|the|code|outdated|stale) comments?(?! (?:form|box|field|section|body|api|endpoint))`;
const LOOKS = group`colou?rs?|fonts?|padding|margins?|spacing|alignment|layout|css|styl(?:e|es|ing)|icons?|logo|badge|tooltip|labels?|placeholder|heading|title|animation|spinner|illustration|text(?<!plain.text)|copy|(?:error|log|commit|warning) messages?`;
const PREPOSITION = group`in|on|from|via|through|with|for|that|which|to|so|by|using|when|and|into|before|after`;

export const ENGLISH: Phrasebook = {
  respell,
  clausesOf,
  problem: phrases`
    broke\w*|breaks|bugs?|fail\w*|crash\w*|wrong|leak\w*|expos\w+|vulnerab\w+|bypass\w*|hard-?coded|committed|pushed|expir\w+|outdated|out of date|deprecated|missing|slow|red|flagged|reports?|found|plain.?text|stored|too \w+
    should\w*|must|needs?|want|would|time to|has to|can|cannot|able to|\w+n't|not|never|no|only|still|keeps?|lets?|allows?|accepts?|there(?:'s| is| are)|getting|gets?|errors?|issue|problem|hole|straight|directly|any\w*`,
  criterion: phrases`so that|make sure|ensure|must|should(?! (?:we|i)\b)|until|done when`,
  refersBack: anyOf`^(?:\w+|take care of|deal with|sort out|get) (?:it|that|this|them|these|those|the (?:bug|issue|problem|hole|gap))(?: \w+){0,5}\W*$|^\w+(?: please| asap| now)?\W*$`,
  decoys: anyOf`dependency (?:injection|graph|array|list|tree|cycle|inversion)|(?:circular|useeffect|effect|hook|task|job|missing) dependenc\w+|dependenc\w+ (?:between|on the|of the (?:useeffect|effect))|(?:constructor|property|field) injection
    releas\w+ (?:the |an? |all |its )?(?:\w+ )?(?:locks?|mutex|memory|connections?|handles?|resources?|buffers?|semaphore|button|key|mouse|seats?)|release[ _](?:notes?|dates?|year|mode|build)|(?:press|key|mouse|button|on|last|latest|previous|since the|after the|before the) releases?
    (?:lexer|parser|design|colou?r|css|theme|llm|input|output|prompt|cancellation|pagination|page|max) tokens?|tokens? (?:counts?|usage|budget|limits?|costs?|types?|stream)|(?:primary|foreign|cache|sort|object|translation|i18n|react|map|duplicate|arrow|escape|enter) keys?
    (?<!(?:add|build|create|implement) (?:an? |the )?)(?:log-?in|sign-?in|log-?out|sign-?out|sign in|log in|log out) (?:page|screen|button|form|link|modal|dialog|banner|shell|view|card)s?(?!.* (?:session|token|cookie))|last.log-?in(?: date| time)?|(?:show|hide)(?:.hide)? password|password (?:field|input|box|visibility)|secret santa|¤\S+ (?:components?|pages?|views?|widgets?|templates?|routes?|tests?)|private (?:method|function|field|member|property|variable|class|helper)s?|(?:checkout|onboarding|signup|order|approval|booking|editorial|user|import) (?:workflow|pipeline)s?|(?:keyboard|screen.reader) (?:users?|access\w*)|access (?:counts?|times?|patterns?|logs?)|(?:update|refresh|render|preview|reload)s? live|(?:aria|button|dialog) roles?|pin(?=(?: \S+){1,3} to the (?:top|bottom|left|right|side))|upgrade(?= (?:the |our |this )?(?:\w+ )?(?:algorithm|ui|design|look|layout|ux|experience|logic|messages?)\b)|(?<=(?:tokeni[sz]er|lexer|parser) .*)tokens?|(?:security|permissions?|releases?) (?:tab|menu item|heading)|(?:chat|workout|study|game|training|therapy|recording) sessions?
    upgrade (?:button|banner|page|prompt|modal|plan|link|dialog)|(?:sliding|time|modal|popup|browser|rolling|multiple|overlapping) windows|(?:gift|course|completion) certificates?|(?:data|etl|render\w*|image|processing) pipeline|heart attack|attack (?:animation|damage|speed|power)|deploy (?:button|icon)`,
  harmlessBefore: anyOf`\b(?:${WORDS}|${LOOKS})\b|^(?:\S+ ){1,4}${DOCS}\b(?! (?:site|dep|build))|^(?:document|mention|describe|reword|translate|center|centre|align|restyle)\b|^(?:add|write|create)\w* (?:(?!to |for )\S+ ){0,3}(?:tests?|test cases?|comments?|notes?)\b(?! (?:job|step|stage|matrix|workflow|run|to (?:the |our )?(?:ci|git|pre)))|^rename\b`,
  harmlessAfter: anyOf`^(?:'s)?(?: (?!${PREPOSITION}\b)\S+){0,2} (?:${DOCS}|${WORDS}|${LOOKS}|tests?)\b(?! (?:job|step|stage|matrix))|\b(?:in|to) (?:the |our )?${DOCS}\W*$|\b(?:blue|red|green|bold|bigger|smaller|wider|centered|misaligned|misspelled)\W*$|\bhas a typo|^(?: links?| badges?)? (?:in|to) the (?:footer|header|navbar)`,
  aside: /\s(?:like|(?:that|which) \w+s when|unless|while|after the|but not|except)\s/,
  topics: TOPICS,
  pairs: PAIRS,
  leanings: LEANINGS,
  signals: SIGNALS,
};
