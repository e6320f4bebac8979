export { buildCatalogue, type Catalogue, type Field, type Knowledge } from './catalogue.ts';
export { type Found, type Hit, lookUp } from './look-up.ts';
export { bm25, type Ranked, rank } from './rank.ts';
export { tokenize } from './tokenize.ts';
export { cutTo, tokensIn } from './tokens.ts';
export { isTopic, likeness, topicsOf } from './topics.ts';
