import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-cursor-install', {
  windows: "Cursor on Windows cannot run a project's shared hooks. Also run `keelson init --host cursor --global`.",
});
