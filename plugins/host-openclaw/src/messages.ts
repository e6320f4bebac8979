import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-openclaw', {
  unverified:
    "Keelson: the agent's work is unverified, and OpenClaw cannot hold it to that. Ask it to run `keelson finish`.",
});
