import { join } from 'node:path';
import { fieldsOf } from '@keelson/plugin-kit/host';
import {
  CLAUDE_FORMAT,
  examineHooks,
  type HookFile,
  type HookHost,
  hooksEdit,
  type Installer,
  type InstallSite,
  type Site,
  serverEdit,
  serverEntry,
  shellOrPowerShell,
  skillText,
  withFrontmatter,
} from '@keelson/plugin-kit/install';
import { obstacles } from './install-doctor.ts';
import { messages } from './install-messages.ts';
import { HOST, homeOf } from './session.ts';

const HOOKS: HookHost = {
  host: HOST,
  title: 'GitHub Copilot CLI',
  events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SessionEnd'],
  shell: shellOrPowerShell('bash'),
  required: { version: 1 },
  // Copilot runs the call when a hook times out, and by default that is before Keelson would take over a stuck lock.
  entry: (_, command) => ({ type: 'command', command, timeoutSec: 120 }),
  probe(event, session) {
    const { payload, stops } = CLAUDE_FORMAT.probe(event, session) ?? {};
    return { payload, stops: stops && ((answer) => stops({ hookSpecificOutput: fieldsOf(answer) })) };
  },
};

const folderOf = ({ scope, project, env }: Site): string =>
  scope === 'global' ? homeOf(env, project.userHome) : join(project.root, '.github');

function hookFile(site: InstallSite): HookFile {
  const { scope, launch } = site;
  const command = launch(`hook ${HOST}`, scope === 'global' ? scope : undefined);
  return { path: join(folderOf(site), 'hooks/keelson.json'), scope, command };
}

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({ programs: ['copilot'], paths: [join(folderOf(site), site.scope === 'global' ? '' : 'hooks')] }),
  edits(site) {
    const { path, command } = hookFile(site);
    const server = serverEdit(join(folderOf(site), 'mcp.json'), serverEntry('${USERPROFILE}'));
    return [hooksEdit(path, HOOKS, command), ...(site.scope === 'project' ? [server] : [])];
  },
  assetFiles(asset, site) {
    const { kind, name, description, body, readOnly } = asset;
    if (kind !== 'agent') return [{ path: join(folderOf(site), 'skills', name, 'SKILL.md'), text: skillText(asset) }];
    const text = withFrontmatter(
      { name, description, tools: readOnly ? 'read, search, execute, web' : undefined },
      body,
    );
    return [{ path: join(folderOf(site), 'agents', `${name}.agent.md`), text }];
  },
  instructionsFile: (site) =>
    site.scope === 'global' ? join(folderOf(site), 'copilot-instructions.md') : join(site.project.root, 'AGENTS.md'),
  nextSteps: (site) =>
    site.scope === 'project' && obstacles(site, false).some(({ name }) => name === 'trust') ? [messages.trustIt()] : [],
  async examine(site, session) {
    const files = [hookFile({ ...site, scope: 'project' }), hookFile({ ...site, scope: 'global' })];
    const { probes, diagnoses } = examineHooks(site, HOOKS, files, session);
    const isGlobal = probes.some(({ file }) => file === files[1]?.path);
    return { probes, diagnoses: [...diagnoses, ...(probes.length > 0 ? obstacles(site, isGlobal) : [])] };
  },
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'advised', choices: 'enforced' },
};
