import type { Host } from '@keelson/plugin-kit';

export const HOST = 'cursor';

export const identify: NonNullable<Host['identify']> = ({ env }) =>
  env.CURSOR_CONVERSATION_ID ? { host: HOST, session: env.CURSOR_CONVERSATION_ID } : undefined;
