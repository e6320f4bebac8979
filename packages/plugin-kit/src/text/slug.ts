const MAX_CHARS = 40;

/** A name for a file, a branch or a slash command. Empty when the text has no Latin letter or digit. */
export const slugOf = (text: string): string =>
  (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, MAX_CHARS).replace(/-$/, '');
