import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Text } from '@keelson/plugin-kit';
import { fieldsOf } from '@keelson/plugin-kit/host';
import {
  type Diagnosis,
  type HookProbe,
  type Installer,
  JsonFile,
  type ProbeSession,
  shownPath,
} from '@keelson/plugin-kit/install';
import { readText } from '@keelson/workspace';
import { ALLOW, bridgeFiles, configFile, ENTRY, ID, JSON5, pluginFolder } from './install.ts';
import { messages } from './install-messages.ts';

const failed = (message: Text, fix: Text): Diagnosis => ({ name: 'settings', status: 'fail', message, fix });

export const examine: NonNullable<Installer['examine']> = async (site, session) => {
  const source = join(pluginFolder(site), 'index.js');
  if (!existsSync(source)) return { probes: [], diagnoses: [] };
  const file = shownPath(site, configFile(site));
  const diagnoses = configProblems(new JsonFile(readText(configFile(site)) ?? '', file, JSON5));
  if (bridgeFiles(site).some(({ path, text }) => readText(path) !== text)) {
    diagnoses.push(failed(messages.pluginAltered({ folder: shownPath(site, pluginFolder(site)) }), messages.runInit()));
  }
  if (diagnoses.length === 0) diagnoses.push({ name: 'settings', status: 'ok', message: messages.accepted({ file }) });
  const command = site.launch('hook openclaw');
  return { probes: probesOf(session).map((probe) => ({ ...probe, file: source, command })), diagnoses };
};

function configProblems(json: JsonFile): Diagnosis[] {
  const allowed = json.list(ALLOW);
  const exclusions = {
    'plugins.enabled': json.at(['plugins', 'enabled']) === false,
    'plugins.deny': json.list(['plugins', 'deny']).includes(ID),
    'plugins.allow': allowed.length > 0 && !allowed.includes(ID),
  };
  const grants = [
    [...ENTRY, 'enabled'],
    [...ENTRY, 'hooks', 'allowConversationAccess'],
  ];
  return [
    ...Object.entries(exclusions)
      .filter(([, excludes]) => excludes)
      .map(([setting]) => failed(messages.excluded({ file: json.name, setting }), messages.changeIt())),
    ...grants
      .filter((path) => json.at(path) !== true)
      .map((path) => failed(messages.notGranted({ file: json.name, setting: path.join('.') }), messages.setIt())),
  ];
}

/** What the plugin hands to the launcher. */
function probesOf({ id, cwd, command }: ProbeSession): Omit<HookProbe, 'file' | 'command'>[] {
  const probe = (hook: string, event: object) => ({
    event: hook,
    payload: { hook, session: id, workspace: cwd, event },
  });
  const call = (text: string) => ({ toolName: 'exec', toolCallId: `${id} ${text}`, params: { command: text } });
  const stops = (answer: unknown): boolean => {
    const { block, requireApproval } = fieldsOf(fieldsOf(answer).result);
    return block === true || requireApproval !== undefined;
  };
  return [
    probe('session_start', {}),
    probe('before_prompt_build', { prompt: 'What is in this folder?' }),
    { ...probe('before_tool_call', call(command)), stops },
    probe('after_tool_call', call('pwd')),
    probe('before_agent_finalize', { lastAssistantMessage: 'One file.' }),
  ];
}
