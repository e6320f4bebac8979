// Finds a fact in a record, however it was quoted, wrapped or cut short there. Only letters and digits are compared.
const FORGOTTEN = '[forgotten]';
/** A start of the fact that is this long, and breaks off, is the fact. */
const SHORTEST_START = 24;
/** An escaped line end, and an HTML entity, hold letters that are not the text's. */
const LETTER = /\\[nrt]|&#?\w{2,6};|([\p{L}\p{N}])/gu;
const SPACED = /^[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]{2}$/u;

function lettersOf(text: string): { letters: string; places: number[] } {
  const found = { letters: '', places: [] as number[] };
  for (const { 1: letter, index } of text.matchAll(LETTER)) {
    if (!letter) continue;
    const lower = letter.toLowerCase();
    found.letters += lower.length === letter.length ? lower : letter;
    for (let unit = 0; unit < letter.length; unit++) found.places.push(index + unit);
  }
  return found;
}

export function withoutFact(fact: string): (text: string) => string {
  const wanted = lettersOf(fact).letters;
  const start = wanted.slice(0, SHORTEST_START);
  // Most strings lack even the first word, and are spared the rest.
  const firstWord = /[a-z\d]+|[\p{L}\p{N}]/u.exec(
    fact.toLowerCase().replace(LETTER, (_, letter) => letter ?? ' '),
  )?.[0];
  return (text) => {
    if (!firstWord || !text.toLowerCase().includes(firstWord)) return text;
    const { letters, places } = lettersOf(text);
    const cutsWord = (at: number): boolean =>
      places[at] === (places[at - 1] ?? -2) + 1 && SPACED.test(letters.slice(at - 1, at + 1));
    let [result, copied] = ['', 0];
    for (let at = letters.indexOf(start); at >= 0; at = letters.indexOf(start, at + 1)) {
      let length = start.length;
      while (length < wanted.length && letters[at + length] === wanted[length]) length++;
      // What follows a cut may happen to go on as the fact does.
      const rest = text.slice(places[at + start.length - 1], places[at + length]);
      const cut = length < wanted.length ? rest.indexOf('…') : -1;
      const isFact = length === wanted.length ? !cutsWord(at + length) : cut >= 0 || at + length === letters.length;
      const [from = 0, last = 0] = [places[at], places[at + length - 1]];
      if (!isFact || cutsWord(at) || from < copied) continue;
      result += text.slice(copied, from) + FORGOTTEN;
      copied = cut >= 0 ? (places[at + start.length - 1] ?? 0) + cut : last + 1;
    }
    return result + text.slice(copied);
  };
}
