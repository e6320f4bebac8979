import { type Host, hookAnswer } from '@keelson/plugin-kit';

/** Codex runs the tool when a hook answers `ask` or `continue: false`. */
export const respond: Host['respond'] = (decision, action) =>
  hookAnswer(decision, action, { asks: false, halts: false });
