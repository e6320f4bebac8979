// Claude Code with nobody at the keyboard.
import { writeFileSync } from 'node:fs';
import type { Usage } from '@keelson/contracts/dispatch';
import type { AgentReply, HeadlessAgent, HeadlessSession } from '@keelson/contracts/hosts';
import { jsonLines } from '@keelson/plugin-kit/host';

interface Event {
  type?: string;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  total_cost_usd?: number;
  /** By model, subagents included. */
  modelUsage?: Record<string, Record<string, number | undefined>>;
  message?: { id?: string; usage?: Record<string, number | undefined> };
}

const HOOKED = ['UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'];
const PRINT = ['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'];
const READING = ['--tools', 'Read,Grep,Glob', '--strict-mcp-config'];

/** Nobody can be asked, so a call that needs consent is refused. The user's own list of tools replaces this one. */
const writing = (args: string[]): string[] => [
  ...(args.includes('--permission-mode') ? [] : ['--permission-mode', 'acceptEdits']),
  ...(args.some((word) => /^--allowed-?tools/i.test(word)) ? [] : ['--allowedTools', 'Bash']),
];

function settingsOf({ access, keelson }: HeadlessSession): object {
  if (access === 'read') return { disableAllHooks: true };
  const group = { hooks: [{ type: 'command', command: `${keelson} hook claude` }] };
  return keelson ? { hooks: Object.fromEntries(HOOKED.map((event) => [event, [group]])) } : {};
}

function start(session: HeadlessSession): ReturnType<HeadlessAgent['start']> {
  const { access, model, args = [], scratch } = session;
  const settings = `${scratch}.settings.json`;
  writeFileSync(settings, JSON.stringify(settingsOf(session)));
  const rights = access === 'read' ? READING : writing(args);
  return {
    words: ['claude', ...PRINT, ...rights, ...(model ? ['--model', model] : []), '--settings', settings, ...args],
    // It refuses to start inside another session, and its hooks must not take that session's folder for theirs.
    env: { CLAUDECODE: undefined, CLAUDE_CODE_SESSION_ID: undefined, CLAUDE_PROJECT_DIR: undefined },
  };
}

function usageOf(counts: Record<string, number | undefined>[], [fresh, written, read, output]: string[]): Usage {
  const sum = (field = ''): number => counts.reduce((total, count) => total + (count[field] ?? 0), 0);
  return { inputTokens: sum(fresh) + sum(written) + sum(read), cachedTokens: sum(read), outputTokens: sum(output) };
}

function reply(output: string): AgentReply {
  const events = jsonLines<Event>(output);
  const result = events.findLast(({ type }) => type === 'result');
  if (result) {
    const fields = ['inputTokens', 'cacheCreationInputTokens', 'cacheReadInputTokens', 'outputTokens'];
    const usage = { ...usageOf(Object.values(result.modelUsage ?? {}), fields), costUsd: result.total_cost_usd };
    return { answer: result.result ?? result.errors?.join('\n') ?? '', failed: result.is_error === true, usage };
  }
  // A session that was cut short has still spent tokens. Each part of a reply repeats that reply's count.
  const replies = new Map(events.flatMap(({ message }) => (message?.usage ? [[message.id, message.usage]] : [])));
  const fields = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens', 'output_tokens'];
  return { answer: '', failed: true, usage: replies.size > 0 ? usageOf([...replies.values()], fields) : undefined };
}

export const headless: HeadlessAgent = { start, reply };
