export { bm25, type Ranked, rank } from './rank.ts';
export { tokenize } from './tokenize.ts';
