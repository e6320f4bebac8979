// Some hosts send a refused stop back as the user's next message. A mark keeps it from passing for their words.
const MARK = '[Keelson] ';

export const asFollowUp = (reason = ''): string => MARK + reason;

export const isFollowUp = (prompt: string): boolean => prompt.startsWith(MARK);
