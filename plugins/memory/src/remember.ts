// "Remember that…" is the one wording that is a command. What any other means is for the host's model to say.

const SENTENCE_START = '(?:^|(?<=[.!?;] ))(?:(?:oh|and|also|but|please),? )*';
/** A stop inside a word, or after a single letter as in "e.g.", ends no sentence. */
const SENTENCE = String.raw`(?:[^\n.!?]|[.!?](?=\S)|(?<=\.\w)\.(?= )){3,500}`;
const REMEMBER = new RegExp(`${SENTENCE_START}remember(?: that |: ?)(${SENTENCE})(?:[.!]|$)`, 'gim');
/** After a fence, or a line that ends in a colon, comes what the user has pasted. */
const PASTED = /```|~~~|:[ \t]*\r?\n/;
const QUOTED = /^[ \t]*>.*|"[^"]*"|“[^”]*”/gm;
const MAX_CHARS = 4_000;
const MAX_FACTS = 3;

/** Only the user's own sentences count: a pasted page must not write to every later session. */
export function factsIn(prompt: string): string[] {
  const [own = ''] = prompt.trim().slice(0, MAX_CHARS).split(PASTED);
  const said = [...own.matchAll(REMEMBER)];
  const quotes = said.length > 0 ? [...own.matchAll(QUOTED)] : [];
  return said
    .filter(({ index }) => !quotes.some((quote) => quote.index < index && index < quote.index + quote[0].length))
    .slice(0, MAX_FACTS)
    .map(([, fact = '']) => fact.trim());
}
