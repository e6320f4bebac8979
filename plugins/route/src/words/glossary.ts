import { CHINESE } from './chinese.ts';
import { JAPANESE, KOREAN } from './japanese-korean.ts';

const CJK_RUN = /[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]+/g;
const LONGEST_TERM = 8;

let glossary: Map<string, string> | undefined;

function readGlossary(): Map<string, string> {
  const entries = [CHINESE, JAPANESE, KOREAN].flatMap((text) => text.split(/[|\n]/));
  return new Map(
    entries.flatMap((entry) => {
      const [terms = '', ...english] = entry.split(' ');
      return terms.split('/').map((term) => [term, english.join(' ')] as const);
    }),
  );
}

/** The longest term wins, so that 智能合约 is a smart contract and 嵌入式 no embedding. */
function englishOf(run: string): string {
  glossary ??= readGlossary();
  const words: string[] = [];
  for (let at = 0; at < run.length; ) {
    let size = Math.min(LONGEST_TERM, run.length - at);
    while (size > 1 && !glossary.has(run.slice(at, at + size))) size--;
    words.push(glossary.get(run.slice(at, at + size)) ?? '');
    at += size;
  }
  return ` ${words.filter(Boolean).join(' ')} `;
}

/** The text with its Chinese, Japanese and Korean terms in English, followed by those passages as they were. */
export const withEnglish = (text: string): string =>
  [text.replace(CJK_RUN, englishOf), ...(text.match(CJK_RUN) ?? [])].join(' ');
