/** Other people's words, made short and unable to move the cursor or turn the text around. */
export function oneLine(text: string, most: number): string {
  const characters = [
    ...text
      .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
      .trim()
      .slice(0, most * 2 + 1),
  ];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}
