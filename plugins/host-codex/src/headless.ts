// Codex with nobody at the keyboard.

import { totalUsage } from '@keelson/contracts/dispatch';
import type { AgentReply, HeadlessAgent, HeadlessSession } from '@keelson/contracts/hosts';
import { jsonLines } from '@keelson/plugin-kit/host';
import { sha256 } from '@keelson/workspace';

interface Event {
  type?: string;
  item?: { type?: string; text?: string };
  error?: { message?: string };
  usage?: { input_tokens?: number; cached_input_tokens?: number; output_tokens?: number };
}

/** Each event, with its name in a hook's trust. */
const HOOKED = { UserPromptSubmit: 'user_prompt_submit', PreToolUse: 'pre_tool_use', PostToolUse: 'post_tool_use' };
const HOOK_SECONDS = 60;
const FLAGS_FILE = process.platform === 'win32' ? 'C:\\<session-flags>\\config.toml' : '/<session-flags>/config.toml';

/**
 * Codex runs a hook only when it trusts its hash. These settings add Keelson's hooks and trust exactly those, for one
 * session: no other hook gains trust, and nothing is written to the user's config.
 */
function hookSettings(command: string): string[] {
  const trusted = Object.values(HOOKED).map((event_name) => {
    // The hash is of this JSON, with its keys in order.
    const identity = { event_name, hooks: [{ async: false, command, timeout: HOOK_SECONDS, type: 'command' }] };
    const key = JSON.stringify(`${FLAGS_FILE}:${event_name}:0:0`);
    return `${key}={trusted_hash="sha256:${sha256(JSON.stringify(identity))}"}`;
  });
  const group = `[{hooks=[{type="command",command=${JSON.stringify(command)},timeout=${HOOK_SECONDS}}]}]`;
  return [...Object.keys(HOOKED).map((event) => `hooks.${event}=${group}`), `hooks.state={${trusted.join(',')}}`];
}

function start({ access, keelson, model, args = [] }: HeadlessSession): ReturnType<HeadlessAgent['start']> {
  const hooks = access === 'read' ? ['features.hooks=false'] : keelson ? hookSettings(`${keelson} hook codex`) : [];
  return {
    words: [
      ...['codex', 'exec', '--json', '--ephemeral', '--skip-git-repo-check'],
      ...['--sandbox', access === 'read' ? 'read-only' : 'workspace-write'],
      ...hooks.flatMap((setting) => ['-c', setting]),
      ...(model ? ['--model', model] : []),
      ...args,
      '-',
    ],
    env: { CODEX_THREAD_ID: undefined },
  };
}

function reply(output: string): AgentReply {
  const events = jsonLines<Event>(output);
  const turns = events.filter(({ type }) => type === 'turn.completed');
  const failure = events.findLast(({ type }) => type === 'turn.failed');
  const said = events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text;
  const usage = totalUsage(
    turns.map(({ usage }) => ({
      inputTokens: usage?.input_tokens ?? 0,
      cachedTokens: usage?.cached_input_tokens ?? 0,
      outputTokens: usage?.output_tokens ?? 0,
    })),
  );
  return { answer: failure?.error?.message ?? said ?? '', failed: failure !== undefined || turns.length === 0, usage };
}

export const headless: HeadlessAgent = { start, reply };
