// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const BLANKS = /[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+/g;

/** Other people's words, made short and unable to move the cursor. */
export function oneLine(text: string, most: number): string {
  const line = text.slice(0, most * 4).replace(BLANKS, ' ');
  const characters = [...line.trim()];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}
