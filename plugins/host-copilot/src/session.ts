import { join } from 'node:path';
import type { Host } from '@keelson/plugin-kit';

export const HOST = 'copilot';

/** A subagent's shell has an id that no hook reports. */
export const identify: NonNullable<Host['identify']> = ({ env }) =>
  env.COPILOT_AGENT_SESSION_ID ? { host: HOST, perhaps: env.COPILOT_AGENT_SESSION_ID } : undefined;

export const homeOf = (env: NodeJS.ProcessEnv, userHome: string): string =>
  env.COPILOT_HOME || join(userHome, '.copilot');
