import { withEnglish } from './glossary.ts';

/** Names that the tokeniser would take apart: a query is no jQuery. */
const WHOLE_NAMES =
  /\b(?:jQuery|iOS|iPhone|iPad|macOS|gRPC|mTLS|OAuth|(?:Java|Type)Script|Git(?:Hub|Lab)|YouTube|PostgreSQL|LinkedIn|PayPal)\b/g;

/** Names that it would lose, and spellings that it would keep apart or confuse. */
const RESPELLINGS: [RegExp, string][] = [
  [/\bc\+\+/gi, 'cpp'],
  [/\bc#/gi, 'csharp'],
  [/(?<!\w)\.net\b|\basp\.net\b/gi, 'dotnet'],
  [/C(?![\w-])(?<=\w,? C)|^c(?=-)/g, 'clang'],
  [/Go\b(?<=\w,? Go)|go\b(?<=\bin go)|^go(?=-)/g, 'golang'],
  [/\b(node|next|vue|nest)\.js\b/gi, '$1js'],
  [/\b(?:log|sign)(?:g?ing|g?ed|s)?[ -]in\b/gi, 'login'],
  [/\bsign[ -]up\b/gi, 'signup'],
  [/\bon[ -](call|prem)\b/gi, 'on$1'],
  [/\broll(?:s|ed|ing)? (back|out)\b/gi, 'roll$1'],
  [/\ba\/b\b/gi, 'ab'],
  [/\b(soc|iso|pci)[ -](\d+|dss)\b/gi, '$1 $1$2'],
  [/\bn ?\+ ?1\b/gi, 'slow query'],
  // The parts of a phrasal verb mean something else on their own.
  [/\b(?:track|hunt|narrow|pin)(?:s|ed|ing)? down\b|\b(?:figure|find|work) out why\b/gi, 'diagnose'],
  [/\b(?:look|go|read)(?:s|ed|ing)? (?:over|through) (?=my|our|th)/gi, 'review '],
  [/\bbreak(?:s|ing)? (?:up|apart)\b|\bbreak(?= (?:\S+ ){1,6}into\b)/gi, 'split'],
  [/\bhand(?:s|ed|ing)?[ -]?(?:over|off)\b/gi, 'handoff'],
  [/\b(?:set|spin|stand)(?:s|ting)? up (?=an? |the |our )/gi, 'create '],
  [/\b(?:lock(?:s|ed|ing)? down|tighten up)\b/gi, 'harden'],
  [/\b(?:falls?|fell|blows?|blew) (?:over|up)\b/gi, 'crash'],
  [/\btim(?:es?|ed|ing) out\b/gi, 'timeout'],
  [/\bout of date\b/gi, 'outdated'],
  [/\bwalk (?:me|us|them) through\b/gi, 'explain'],
  [/\bto-do\b/gi, 'todo'],
  [/\bexperiments?\b/gi, 'experimentation'],
  [/s(?<=[a-z]{2}[lmnrt][iy]s)(?=(?:e[drs]?|ing|ations?)\b)/g, 'z'],
  [/(col|behavi|flav|fav|hum|neighb)our/g, '$1or'],
  [/\bhttps?:\/\/(?:www\.)?/g, 'url '],
];

/** Tasks, definitions and the thesaurus all pass through here, so that they spell alike. */
export const inSearchWords = (text: string): string =>
  RESPELLINGS.reduce(
    (sofar, [pattern, spelling]) => sofar.replace(pattern, spelling),
    withEnglish(text).replace(WHOLE_NAMES, (name) => name.toLowerCase()),
  );
