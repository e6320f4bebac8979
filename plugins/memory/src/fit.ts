// A search always has a best hit, so its score cannot say whether a memory is worth the agent's attention.
import { tokenize } from '@keelson/search';

/** Words of any request to a coding agent. A small store is no guide to how common they are. */
const EVERYDAY = new Set(
  tokenize(`add actually already always another anything ask back bad best better bit bug call case change check code
  continue correct create current different done else error even every everything example explain file find fine first
  fix get give go going good great happen help idea implement instead issue keep know last let like line look made make
  many may maybe mean might more most much must need never new next now off ok okay old one out over problem project put
  really remove right run same say see seem set show something start still sure take tell thank thing think time try two
  up update use used using via want way well without work write wrong yes yeah ahead down got lot
  一下 一个 什么 怎么 为什 如何 可以 这个 那个 我们 帮我 需要 使用 问题 代码 文件 修改 修复 添加 继续 不要 没有 项目
  追加 修正 問題 変更 使用 確認 コード ファイル 수정 추가 문제 코드 파일 사용 주세요 해줘 합니다`),
);

/** The cosine between a prompt's and a memory's topic terms that counts as a fit. */
const MIN_LIKENESS = 0.25;
/** Topic words past this many do not count against a memory, or no short prompt could ever fit a long one. */
const LONG_MEMORY = 24;
const SMALL_STORE = 100;
const FEW_HOLDERS = 2;
const MOST = 0.6;

/** Scripts without spaces give pairs of characters, about half of which straddle two words. */
const UNSPACED = /^[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]/;
/** Numbers, single characters and pairs with hiragana, which is mostly grammar. */
const NO_TOPIC = /^\d+$|^.$|[\u3040-\u309f]/;

const isTopic = (term: string): boolean => !EVERYDAY.has(term) && !NO_TOPIC.test(term);
const wordsIn = (terms: string[]): number => terms.reduce((sum, term) => sum + (UNSPACED.test(term) ? 0.5 : 1), 0);

/** `holders` says how many of the store's `size` memories hold each of the prompt's terms. */
export function fitsPrompt(
  prompt: string[],
  holders: Map<string, number>,
  size: number,
): (memory: string[]) => boolean {
  const asked = prompt.filter(isTopic);
  // One word in common is chance, unless the prompt has hardly another and a small store has little else on it.
  const enoughAlone = (term: string): boolean =>
    wordsIn(asked) <= 2 && size <= SMALL_STORE && (holders.get(term) ?? 0) <= FEW_HOLDERS;
  return (memory) => {
    const known = new Set(memory.filter(isTopic));
    const shared = asked.filter((term) => known.has(term));
    if (shared.length < 2 && !shared.some(enoughAlone)) return false;
    // A long prompt is about many things, and a memory that it nearly repeats is one of them.
    if (wordsIn(shared) >= 4 && shared.length >= MOST * known.size) return true;
    return shared.length / Math.sqrt(wordsIn(asked) * Math.min(wordsIn([...known]), LONG_MEMORY)) >= MIN_LIKENESS;
  };
}
