import type { Host } from '@keelson/plugin-kit';

export const HOST = 'gemini';

/** Said to the model as a session starts. Where it is missing, `GEMINI.md` has the model tell the user. */
export const SIGN_OF_LIFE = 'Keelson is connected.';

export const identify: NonNullable<Host['identify']> = ({ env }) => (env.GEMINI_CLI ? { host: HOST } : undefined);
