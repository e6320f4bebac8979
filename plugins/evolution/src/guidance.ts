/** Files that later runs are given to follow: instructions, rules, scars, and the definitions of agents and skills. */
const GUIDANCE = [
  /(^|\/)(AGENTS|CLAUDE|SOUL|SKILL)\.md$/,
  /^\.(claude|codex|cursor|agents)\/(agents|commands|prompts|rules|skills)\//,
  /^\.keelson\/(rules|scars)\//,
  /^\.cursorrules$/,
];

export const isGuidance = (path: string): boolean => GUIDANCE.some((pattern) => pattern.test(path));
