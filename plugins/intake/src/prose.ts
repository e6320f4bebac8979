/** People ask at the start or the end of a long prompt. The middle is what they pasted. */
const HEAD_CHARS = 3_000;
const TAIL_CHARS = 1_000;
const LONGEST_SENTENCE = 600;

const FENCED = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const PASTED_LINE =
  /^(?:\s*(?:>|\$ |at \S+.*:\d|File "|Traceback|npm (?:ERR|WARN)|\[?\d{4}-\d\d-\d\d|\[?(?:ERROR|WARN|INFO|DEBUG|FAIL)\b|[\w.]*(?:Error|Exception):|[\w./-]+:\d+:|\||@@|\/\/)|(?: {4}|\t).*[;{}()]\s*$)/;
const LIST_MARK = /^\s*(?:[-*•]|#{1,6}|\d{1,2}[.)、])\s+/;
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])/;

/** The user's own sentences: without code blocks, quoted lines, logs and stack traces. */
export function sentencesOf(prompt: string): string[] {
  const text = prompt.replace(FENCED, '\n');
  const long = text.length > HEAD_CHARS + TAIL_CHARS;
  return (long ? `${text.slice(0, HEAD_CHARS)}\n${text.slice(-TAIL_CHARS)}` : text)
    .split(/\r\n?|\n/)
    .filter((line) => !PASTED_LINE.test(line))
    .flatMap((line) => line.replace(LIST_MARK, '').replace(/\s+/g, ' ').split(SENTENCE_END))
    .map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE))
    .filter(Boolean);
}

/** Quoted text and links are things that a sentence talks about, not what it asks for. */
export const withoutQuotes = (sentence: string): string =>
  sentence.replace(/https?:\/\/\S+|"[^"]*"|“[^”]*”|「[^」]*」|`[^` ]* [^`]*`/g, '_').replace(/[`*]/g, '');

export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** By script, so any language in Latin letters is `en`. Identifiers inside a Chinese sentence do not outvote it. */
export function languageOf(text: string): 'en' | 'zh' | 'ja' | 'ko' {
  const [han, kana, hangul] = [/[\u4e00-\u9fff]/g, /[\u3040-\u30ff]/g, /[\uac00-\ud7af]/g].map((script) =>
    count(text, script),
  ) as [number, number, number];
  if (han + kana + hangul <= count(text, /(?<!\S)[a-z]+(?!\S)/gi)) return 'en';
  if (hangul > han + kana) return 'ko';
  return kana > 0 ? 'ja' : 'zh';
}
