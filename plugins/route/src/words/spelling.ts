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
