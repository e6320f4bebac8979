import { tokenize } from './tokenize.ts';

/** Words of any request to a coding agent. */
const EVERYDAY = `add actually already always another anything ask back bad best better bit bug call case change check code
  continue correct create current different done else error even every everything example explain file find fine first
  fix get give go going good great happen help idea implement instead issue keep know last let like line look made make
  many may maybe mean might more most much must need never new next now off ok okay old one out over problem project put
  really remove right run same say see seem set show something start still sure take tell thank thing think time try two
  up update use used using via want way well without work write wrong yes yeah ahead down got lot`;
/** Apart, since the first text in another script costs milliseconds to tokenise. */
const EVERYDAY_CJK = `一下 一个 什么 怎么 为什 如何 可以 这个 那个 我们 帮我 需要 使用 问题 代码 文件 修改 修复 添加 继续 不要 没有 项目
  追加 修正 問題 変更 使用 確認 コード ファイル 수정 추가 문제 코드 파일 사용 주세요 해줘 합니다`;
const everyday = new Map<string, Set<string>>();

/** Numbers, single characters and pairs with hiragana, which is mostly grammar. */
const NO_TOPIC = /^\d+$|^.$|[\u3040-\u309f]/;

/** Whether a term says what a text is about. */
export function isTopic(term: string): boolean {
  const words = term < '\u1100' ? EVERYDAY : EVERYDAY_CJK;
  if (!everyday.has(words)) everyday.set(words, new Set(tokenize(words)));
  return !everyday.get(words)?.has(term) && !NO_TOPIC.test(term);
}

export const topicsOf = (text: string): string[] => [...new Set(tokenize(text))].filter(isTopic);

/** The topics that two texts share, and the cosine between them. */
export function likeness(one: readonly string[], other: readonly string[]): { shared: number; cosine: number } {
  const shared = one.filter((topic) => other.includes(topic)).length;
  return { shared, cosine: shared && shared / Math.sqrt(one.length * other.length) };
}
