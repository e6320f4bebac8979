import { ENGLISH_TOPICS } from './english-topics.ts';
import { anyOf, type Phrasebook } from './phrasebook.ts';

const raw = String.raw;

const CHANGE_VERBS = raw`add|address|adjust|allow|amend|append|apply|automate|backport|build|bump|cache|centrali[sz]e|change
  clean|combine|commit|configure|consolidate|convert|copy|correct|create|cut|debug|decrease|de-?dup\w*|delete|deploy
  deprecate|disable|document|downgrade|draft|drop|edit|enable|encrypt|enforce|ensure|escape|expose|extend|extract|fix
  format|generate|get rid|grant|guard|handle|harden|hash|hide|implement|improve|increase|inline|insert|install
  integrate|introduce|limit|lower|make|merge|migrate|modify|move|optimi[sz]e|patch|pin|polish|port|prevent|protect
  publish|push|put|raise|rebase|redo|reduce|refactor|regenerate|release|remove|rename|reorder|repair|replace|require
  resolve|restore|restrict|restructure|revert|revoke|reword|rework|rewrite|roll ?back|rotate|saniti[sz]e|save|scaffold
  secure|set|setup|ship|simplify|sort|speed up|split|stop|store|support|swap|switch|sync|tag|tidy|tighten|translate
  turn o(?:n|ff)|tweak|undo|uninstall|update|upgrade|use|wire|wrap|write`;

const READ_VERBS = raw`advise|analy[sz]e|assess|audit|brainstorm|(?:re|double[- ])?check|clarify|compare|confirm|count
  describe|diagnose|elaborate|estimate|evaluate|examine|explain|explore|find|figure out|give me|grep|identify|inspect
  investigate|list|locate|(?:take a |have a )?look|outline|propose|read|recap|recommend|remind me|research|review
  (?:re-?)?run|search|see|show (?:me|us|how|what|where|which|the (?:last|latest|diff|git))|suggest|summari[sz]e|teach me|tell|think|trace|understand
  verify|walk (?:me )?through|know`;

export const ENGLISH: Phrasebook = {
  clauseBreak: /[,;:]\s+|\s+-+>?\s+|\s*—\s*|\s+(?:and then|and|then|but)\s+|\s+(?=without\s)/i,
  filler: anyOf(
    '^(?:',
    `ok(?:ay)?|yes|yeah|yep|sure|great|cool|nice|hm+|ah|oh|hey|hi|well|so|now|next|first|finally|also|and|then|but|just
    actually|maybe|quickly|still|again|i think|i guess|btw`,
    raw`\s+)+`,
  ),
  request: anyOf(
    '^(?:',
    `please|pls|kindly|(?:can|could|would|will) (?:you|u)(?: mind)?|let['’]?s|let us|help(?: me| us)?(?: to)?
    go ahead and|try(?: to)?|i(?:['’]d| would)? (?:like|want|need)(?: you)? to|also|just|now`,
    raw`\s+)+`,
  ),
  suggestion: anyOf(
    '^',
    `(?:can|could) we|(?:we|you) (?:should|need to|have to|must|want to)|need to|time to`,
    raw`\s+(?:(?:please|also|just|now|probably|maybe)\s+)*`,
  ),
  // "Release notes are missing" starts with a noun.
  change: anyOf('^', CHANGE_VERBS, raw`\b(?![-.(/]\w| (?:\w+ )?(?:is|are|was|were|fails|failed|seems)\b)`),
  imperative:
    /^(?!(?:\w+(?:ing|ed|ly)|\w*[^s]s|i|we|you|they|it|in|on|at|for|from|with|by|to|of|about|after|before|if|when|while|because|since|that|not|all|here|there|maybe|like|got|found|saw|ran|had)\b)[a-z]+ (?:the|an?|all|our|my|every|users?) /i,
  // "List view should…" starts with a noun, and "check it before saving" describes what the code is to do.
  read: anyOf('^', READ_VERBS, raw`\b(?! \w+ (?:should|must|needs)\b)(?!.* (?:before|while) \w+ing\b[^?]*$)`),
  question: anyOf(
    '',
    raw`\?\W*$|^(?:what|why|how|where|which|who|whose)(?:s|\b)|^when (?:is|are|was|do|does|did|should|will)\b
    ^(?:is|are|was|were|does|did|has|should|shall|would|could|can|will)(?:n['’]t)?\b|^(?:do|have) (?:we|you|i|they)\b
    ^i(?:['’]m| am| was)? (?:wonder|curious|confused|(?:don['’]t|trying to) understand|have an? (?:\w+ )?question)|^(?:q|question)$|^any (?:idea|thought)`,
  ),
  readOnly: anyOf(
    '',
    raw`\b(?:don['’]?t|do not|without|no need to) (?:chang|edit|modify|touch|writ|fix|implement|mak)\w* (?:anything|any (?:code|files?|changes|edits)|(?:the )?code|changes|it yet|yet)(?: yet| for now| please)?\W*$
    ^no (?:code |file )?(?:changes|edits)(?: yet| for now| please)?\W*$|^read[- ]only\W*$`,
  ),
  prohibition: /^(?:don['’]?t(?! forget)|do not(?! forget)|never|without|no need to|avoid|leave .{1,60} alone)\b/i,
  problem: anyOf(
    raw`\b`,
    `broken|breaks|bug|fail(?:s|ed|ing)?|crash(?:es|ed|ing)?|wrong|leak(?:s|ed|ing)?|exposed|vulnerab\\w+|bypass\\w*
    hard-?coded|should|must|can['’]?t|cannot|doesn['’]?t|isn['’]?t|not working|there(?:['’]s| is) an?`,
    raw`\b`,
  ),
  assent: anyOf(
    '^',
    raw`y|yes|yeah|yep|yup|ok(?:ay)?|sure|please|go|go (?:ahead|on|for it)|continue|proceed|carry on|keep going|resume
    (?:do|fix|apply|implement) (?:it|that|this|them|both|so)|sounds good|lgtm|approved|agreed|try again|retry
    (?:option )?(?:\d|[a-d])`,
    raw`(?: please)?[\s.!]*$`,
  ),
  chat: /^(?:thanks?(?: you)?(?: a lot)?|thx|hi|hello|hey|good \w+|great|cool|nice|perfect|got it|no|nope|never ?mind|bye)[\s.!]*$/i,
  criterion: /\b(?:so that|make sure|ensure|must|should(?! (?:we|i)\b)|until|done when)\b/i,
  refersBack: /^\w+ (?:it|that|this|them|these|those)(?: up| please| now| too)?\W*$|^fix\W*$/i,
  harmless: anyOf(
    raw`\b`,
    raw`typos?|spelling|grammar|wording|readme|docs?|documentation|document|docstrings?|jsdoc|(?:a|the|code) comments?
    changelog|release notes|guide|tutorial|diagram|summary|\w+\.md|translations?|colou?rs?|fonts?|padding|margin|css
    icons?|badge|tooltip|label|placeholder|(?:help|button) text|(?:error|log|commit|warning) messages?
    (?:add|write|fix|update)\w* (?:[\w-]+ ){0,3}tests?`,
    raw`\b`,
  ),
  place: /\s(?:in|on|from|via|through)\s(?!(?:the |our )?(?:readme|docs|documentation|changelog|\S+\.md))/i,
  aside: /\s(?:because|since|so that|so we|so it|when|whenever|after|before|while|unless|if|like|which|where)\s|\s\(/i,
  topics: ENGLISH_TOPICS,
};
