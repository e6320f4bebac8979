import { resolve } from 'node:path';

const MAX_MENTIONS = 50;

/** The host sends its own notices through the prompt hook. They open no run and grant nothing. */
export const isUsersOwn = (prompt: string): boolean =>
  !/^\s*(<(task-notification|system-reminder|teammate-message|channel|local-command-\w+)\b|\[Request interrupted)/.test(
    prompt,
  );

/** The host puts its instruction files, and each `@file` of a prompt, before the model with no tool call. */
export function filesShownWith(prompt: string, cwd: string): string[] {
  const mentions = [...prompt.matchAll(/(?:^|\s)@(?:"([^"\n]{1,500})"|([^\s#]{1,500}))/g)].slice(0, MAX_MENTIONS);
  const names = mentions.map(([, quoted, bare = '']) => quoted ?? bare.replace(/[.,:;!?)]+$/, ''));
  return [...names, 'CLAUDE.md', 'CLAUDE.local.md'].map((name) => resolve(cwd, name));
}
