import type { Host } from '@keelson/plugin-kit';

export const HOST = 'gemini';

export const identify: NonNullable<Host['identify']> = ({ env }) => (env.GEMINI_CLI ? { host: HOST } : undefined);
