/** The names in code or in a message. A `$` is no part of one, so `$name` and `Outer$Inner` give theirs. */
export const wordsOf = (text: string): string[] => text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
