import type { Language } from './phrases/phrasebook.ts';

/** People ask at the start or the end of a long prompt. The middle is what they pasted. */
const HEAD_CHARS = 3_000;
const TAIL_CHARS = 1_000;
const LONGEST_SENTENCE = 600;

const FENCED = /(```|~~~)[\s\S]*?(?:\1|$)/g;
/** What a host adds to a prompt, such as the open file or the selection. */
const HOST_NOTE = /<(system-reminder|ide_\w+|environment_context|attached_files)>[\s\S]*?(?:<\/\1>|$)/g;
const PASTED_LINE = new RegExp(
  [
    /^\s*(?:>|\$ |at \S+.*(?::\d|\)$)|File "|Traceback|Caused by:|npm (?:ERR|WARN|error|warn)|\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d:\d\d:\d\d)/,
    /^\s*(?:\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FAIL(?:ED)?|FATAL|PASS)\b(?! ?=| (?:is|mode|should)\b)|(?:Uncaught )?[\w.$]*(?:Error|Exception|Warning)(?: \[\w+\])?:|Exception in thread)/,
    /^\s*(?:(?:error|warning|fatal|panic|hint|note|help|remote)(?:\[\w+\]| TS\d+)?: |thread '|goroutine \d|E {2,}|Expected:|Received:|Run `)/,
    /^\s*(?:[\w./\\-]+(?::\d+:|\(\d+,\d+\):)|\d* ?\||@@|\/\/|-->|={3}|-{3} |\+{3} |[✓✗✕×●⎿⏺❯│]|[{}\]]|"[\w-]+": )/,
    /^(?: {2}|\t).*[;{}()]\s*$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** What the user typed after a pasted error, on the same line. */
const AFTERWORD =
  /(?:\s[-—–]+\s|[.,]\s|\s)((?:(?:what|why|how) (?:does|do|is|am|did|can)|what's|any idea|(?:can|could) you|(?:please|pls) fix|fix (?:it|this))\b.*|[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af].*)$/i;
const FAILURE = /error|exception|traceback|panic|fail|fatal/i;
const LIST_MARK = /^\s*(?:[-*•]|#{1,6}|\d{1,2}[.)、])\s+/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])/;

/** The user's own sentences: without code blocks, quoted lines, logs and stack traces. */
export function ownWordsOf(prompt: string): { sentences: string[]; pastedFailure: boolean } {
  let pastedFailure = false;
  const setAside = (pasted: string): string => {
    pastedFailure ||= FAILURE.test(pasted);
    return '\n';
  };
  const text = /[<`~]/.test(prompt) ? prompt.replace(HOST_NOTE, '\n').replace(FENCED, setAside) : prompt;
  const long = text.length > HEAD_CHARS + TAIL_CHARS;
  const sentences = (long ? `${text.slice(0, HEAD_CHARS)}\n${text.slice(-TAIL_CHARS)}` : text)
    .split(/\r\n?|\n/)
    .map((line) => {
      if (!PASTED_LINE.test(line)) return line;
      return setAside(line) + (FAILURE.test(line) && !/^\s*>/.test(line) ? (AFTERWORD.exec(line)?.[1] ?? '') : '');
    })
    .flatMap((line) => line.replace(LIST_MARK, '').replace(/\s+/g, ' ').split(SENTENCE_END))
    .map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE))
    .filter(Boolean);
  return { sentences, pastedFailure };
}

const FEATURE_NAME = /\b((?:add|implement|support|enable|build) )["“]([^"”]{1,40})["”](?! (?:to|as|in)\b)/i;

/** Quoted text and links are things that a sentence talks about, not what it asks for. */
export function withoutQuotes(sentence: string): string {
  if (!/["“「'`*:]/.test(sentence)) return sentence;
  return sentence
    .replace(FEATURE_NAME, '$1$2')
    .replace(
      /https?:\/\/\S+|"[^"]*"|“[^”]*”|「[^」]*」|(?<!\w)'[^']*'(?!\w)|`(?!(?:npm|pnpm|yarn|pip|cargo) )[^` ]* [^`]*`/g,
      '_',
    )
    .replace(/[`*]/g, '');
}

export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** By script, so any language in Latin letters is `en`. Identifiers inside a Chinese sentence do not outvote it. */
export function languageOf(text: string): Language {
  if (!/[\u3040-\ud7af]/.test(text)) return 'en';
  const [han, kana, hangul] = [/[\u4e00-\u9fff]/g, /[\u3040-\u30ff]/g, /[\uac00-\ud7af]/g].map((script) =>
    count(text, script),
  ) as [number, number, number];
  // English is told by its small words, which a list of technical terms in another language lacks.
  const english = count(text, /\b(?:the|an?|to|in|of|is|it|this|that|with|for|and|on|what|does|from)\b(?![-./])/gi);
  if (han + kana + hangul <= english * 3) return 'en';
  if (hangul > han + kana) return 'ko';
  return kana > 0 ? 'ja' : 'zh';
}
