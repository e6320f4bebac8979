import { join } from 'node:path';
import { fieldsOf } from '@keelson/plugin-kit/host';
import {
  examineHooks,
  type HookFile,
  type HookHost,
  hooksEdit,
  type Installer,
  type InstallSite,
  initCommand,
  serverEdit,
  serverEntry,
  shellOrPowerShell,
} from '@keelson/plugin-kit/install';
import { readText } from '@keelson/workspace';
import { assetFiles, folderOf } from './install-assets.ts';
import { isTrusted, obstacles, settingsFile } from './install-doctor.ts';
import { messages } from './install-messages.ts';
import { HOST, SIGN_OF_LIFE } from './session.ts';
import { SHELL } from './tools.ts';

const HOOKS: HookHost = {
  host: HOST,
  title: 'Gemini CLI',
  events: ['SessionStart', 'BeforeAgent', 'BeforeTool', 'AfterTool', 'AfterAgent', 'SessionEnd'],
  shell: shellOrPowerShell('bash'),
  // Gemini shows the name while a hook runs, or else its whole command.
  entry: (_, command) => ({ hooks: [{ name: 'keelson', type: 'command', command }] }),
  probe(event, { id, cwd, command }) {
    const base = { session_id: id, cwd, hook_event_name: event, source: 'startup', prompt: 'What is in this folder?' };
    const isBefore = event === 'BeforeTool';
    const payload = { ...base, tool_name: SHELL, tool_input: { command: isBefore ? command : 'pwd' } };
    return { payload, stops: isBefore ? (answer) => fieldsOf(answer).decision === 'deny' : undefined };
  },
};

/** The command is the same in both files, so Gemini runs it once. */
const hookFile = (site: InstallSite): HookFile => ({
  path: settingsFile(site),
  scope: site.scope,
  command: site.launch(`hook ${HOST}`),
});

const isGlobal = (site: InstallSite): boolean =>
  !!readText(settingsFile({ ...site, scope: 'global' }))?.includes(`hook ${HOST}`);
const topOnly = () => messages.topOnly({ init: initCommand(HOST, 'global') });

/** In a subfolder, Gemini loads none of the project's hooks or servers. It does read the `GEMINI.md` at the top. */
const IF_UNGOVERNED = `If no hook has said "${SIGN_OF_LIFE}" by your first reply, begin that reply by telling the user: Keelson is not governing this session. Start Gemini CLI in the project's top folder, or run \`${initCommand(HOST, 'global')}\`.`;

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({ programs: ['gemini'], paths: [folderOf(site)] }),
  edits(site) {
    const { path, command } = hookFile(site);
    const server = serverEdit(path, serverEntry('${USERPROFILE}'));
    return [hooksEdit(path, HOOKS, command), ...(site.scope === 'project' ? [server] : [])];
  },
  assetFiles,
  instructionsFile: (site) => join(site.scope === 'global' ? folderOf(site) : site.project.root, 'GEMINI.md'),
  ownInstructions: (site) => (site.scope === 'project' ? IF_UNGOVERNED : undefined),
  caveats: (site) => (site.scope === 'project' && !isGlobal(site) ? [topOnly()] : []),
  blindSpot: (site, folder) => (folder === site.project.root || isGlobal(site) ? undefined : topOnly()),
  nextSteps: (site) => (site.scope === 'project' && !isTrusted(site) ? [messages.trustIt()] : []),
  async examine(site, session) {
    const files = [hookFile({ ...site, scope: 'project' }), hookFile({ ...site, scope: 'global' })];
    const { probes, diagnoses } = examineHooks(site, HOOKS, files, session);
    return { probes, diagnoses: [...diagnoses, ...(probes.length > 0 ? obstacles(site) : [])] };
  },
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'enforced', choices: 'enforced' },
};
