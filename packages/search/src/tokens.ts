// What text costs a model to read.

/** On the high side for English and code. Other scripts cost about a token a character. */
const costOf = (character: string): number => (character < '\x80' ? 0.3 : 1.2);

export const tokensIn = (text: string): number => [...text].reduce((sum, character) => sum + costOf(character), 0);

export function cutTo(text: string, tokens: number): string {
  let left = tokens - costOf('…');
  let kept = '';
  for (const character of text) {
    left -= costOf(character);
    if (left < 0) break;
    kept += character;
  }
  return `${kept}…`;
}
