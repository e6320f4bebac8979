import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-codex-install', {
  trustNeeded:
    'Codex runs a hook only once you trust it. Start `codex` here, trust the folder, and approve them in /hooks.',
  serverInline:
    '{file} defines mcp_servers in a way that cannot be added to. Write each server as a [mcp_servers.NAME] table, and run this again.',
  serverStuck:
    "{file} holds Keelson's server in a form that cannot be cut out safely. Delete mcp_servers.keelson there, and run this again.",

  trusted: 'Codex trusts the hooks in {file}.',
  untrusted: 'Codex will not run these hooks in {file}, because you have not trusted them as they are now: {events}.',
  trustHooks: 'Start `codex` here, and approve them in /hooks.',
  switchedOff: 'These hooks in {file} are switched off in Codex: {events}.',
  switchOn: 'Start `codex` here, and switch them on in /hooks.',
  notLoaded: 'Codex does not load {file}, because this folder is not trusted.',
  trustFolder: 'Start `codex` here and trust the folder, then approve the hooks in /hooks.',
  featureOff: '{file} sets features.hooks to false, so Codex runs no hook.',
  removeSetting: 'Remove that setting.',
  rejected: 'Codex cannot read {file}: {problem}',
  correctFile: 'Correct the file. It must be plain JSON in UTF-8, with no byte-order mark.',
  badConfig: 'Codex cannot read its config: {problem}',
  correctConfig: 'Correct that file.',
  notAsked: '`codex` could not be asked, so it is unknown whether your trust in the hooks of {file} is up to date.',
  askIt: 'Put `codex` on PATH and run this again.',
});
