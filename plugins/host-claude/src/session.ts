import { appendFileSync } from 'node:fs';
import type { Caller } from '@keelson/contracts/kernel';
import type { Host } from '@keelson/plugin-kit';

export const HOST = 'claude';

/** An MCP server outlives `/clear`, so the session in its environment may be an old one. The call's id never is. */
export const identify: NonNullable<Host['identify']> = ({ env, mcpMeta }): Caller | undefined => {
  const call = mcpMeta?.['claudecode/toolUseId'];
  if (typeof call === 'string') return { host: HOST, call };
  return env.CLAUDE_CODE_SESSION_ID ? { host: HOST, session: env.CLAUDE_CODE_SESSION_ID } : undefined;
};

/** Claude Code sources `CLAUDE_ENV_FILE` before each shell command. On Windows that shell is Git Bash. */
export function startSession(binFolder: string, env: NodeJS.ProcessEnv): void {
  if (!env.CLAUDE_ENV_FILE) return;
  const folder = binFolder.replace(
    /^([a-z]):\\.*/i,
    (path, drive) => `/${drive}${path.slice(2).replaceAll('\\', '/')}`,
  );
  appendFileSync(env.CLAUDE_ENV_FILE, `export PATH='${folder.replaceAll("'", `'\\''`)}':"$PATH"\n`);
}
