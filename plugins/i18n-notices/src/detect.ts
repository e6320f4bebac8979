// Tells the language of a prompt from its script. Names in code and quoted text say nothing about the writer.

/** People put their own words before or after what they paste. */
const EDGE_CHARS = 1_000;
/** Fewer Latin words, such as "ok" or "go ahead", are typed by speakers of every language. */
const MIN_ENGLISH_WORDS = 3;

const NOT_PROSE = [
  /```[\s\S]*?(?:```|$)/g,
  /<([a-z][\w-]*)[^<>]*>[\s\S]*?<\/\1>/g,
  /`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|(?<!\w)'[^'\n]*'(?!\w)/g,
  /^(?:\s{4}|\t|>).*$/gm,
];
const HANGUL = /[\uac00-\ud7a3\u3131-\u318e]/g;
const KANA = /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/g;
const HAN = /[\u3400-\u9fff]/g;
const PLAIN_WORD = /(?<![\w./\\-])[A-Za-z][a-z]*(?![\w/\\(-]|\.\w)/g;
const ENGLISH_GRAMMAR =
  /\b(?:the|this|that|it|is|are|to|of|and|for|with|from|what|why|how|when|does|should|please|add|fix|make)\b/i;

/** Undefined when the text does not say. `expected` decides text that is all Han, which may be Japanese. */
export function detectLanguage(text: string, expected?: string): string | undefined {
  const edges = text.length > 2 * EDGE_CHARS ? `${text.slice(0, EDGE_CHARS)}\n${text.slice(-EDGE_CHARS)}` : text;
  const prose = NOT_PROSE.reduce((rest, pattern) => rest.replace(pattern, ' '), edges.normalize('NFC'));
  const count = (pattern: RegExp, within = prose): number => within.match(pattern)?.length ?? 0;

  // An English error under a Chinese request must not outvote it, so the lines that have such script decide.
  const lines = prose.split('\n').filter((line) => line.trim());
  const own = [lines[0] ?? '', lines.at(-1) ?? ''].find(
    (line) => count(HANGUL, line) + count(KANA, line) + count(HAN, line) > count(PLAIN_WORD, line),
  );
  const [hangul, kana, han, words] = [count(HANGUL), count(KANA), count(HAN), count(PLAIN_WORD)];
  if (own || hangul + kana + han > words) {
    if (hangul > kana + han) return 'ko';
    if (kana * 10 > han) return 'ja';
    return expected === 'ja' && han <= 6 ? 'ja' : 'zh-CN';
  }
  return words >= MIN_ENGLISH_WORDS && ENGLISH_GRAMMAR.test(prose) ? 'en' : undefined;
}
