import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-openclaw-install', {
  allAgents: 'OpenClaw has no plugins for one project, so Keelson governs all of its agents. --host chooses the hosts.',
  restart: "Restart OpenClaw's gateway to load Keelson.",
  pluginAltered: "Keelson's plugin in {folder} is incomplete, or not the one that this version installs.",
  notGranted: '{file} does not set {setting} to true, so OpenClaw does not hand Keelson its events.',
  setIt: 'Set it, and restart the gateway.',
  excluded: "{setting} in {file} keeps OpenClaw from loading Keelson's plugin.",
  changeIt: 'Change it, and restart the gateway.',
  runInit: 'Run `keelson init --host openclaw`.',
  accepted: "{file} lets OpenClaw load Keelson's plugin.",
});
