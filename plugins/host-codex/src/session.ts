import type { Host } from '@keelson/plugin-kit';
import { stringOf } from '@keelson/plugin-kit/host';

export const HOST = 'codex';

/** A subagent has a thread of its own, in its parent's session. Older versions set only the thread. */
export const identify: NonNullable<Host['identify']> = ({ env, mcpMeta }) => {
  const session = stringOf(mcpMeta?.sessionId) || env.CODEX_SESSION_ID || env.CODEX_THREAD_ID;
  return session ? { host: HOST, session } : undefined;
};
