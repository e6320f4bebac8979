import type { Host } from '@keelson/plugin-kit';

export const HOST = 'openclaw';

/** OpenClaw tells a command nothing of its session, so Keelson's plugin there sets this. */
export const SESSION_VARIABLE = 'KEELSON_OPENCLAW_SESSION';

export const identify: NonNullable<Host['identify']> = ({ env }) => {
  const session = env[SESSION_VARIABLE];
  return session ? { host: HOST, session } : undefined;
};
