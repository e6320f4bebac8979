import { join } from 'node:path';
import { type Host, KeelsonError } from '@keelson/plugin-kit';
import { editJsonc, lineOfPath, parseJsonc } from '@keelson/workspace';
import { messages } from './messages.ts';
import { type Fields, fieldsOf, stringOf } from './tools.ts';

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'];
const EVENTS = ['SessionStart', 'UserPromptSubmit', ...TOOL_EVENTS, 'Stop', 'SessionEnd'];
const OWN_HOOK = /keelson.* hook claude\b/;

export const install: NonNullable<Host['install']> = ({ scope, project, launch }) => {
  const userFolder = process.env.CLAUDE_CONFIG_DIR ?? join(project.userHome, '.claude');
  const settings = {
    path: join(scope === 'global' ? userFolder : join(project.root, '.claude'), 'settings.json'),
    edit: (text: string, file: string) =>
      EVENTS.reduce((edited, event) => withHook(edited, file, event, launch('hook claude')), text),
  };
  const mcp = {
    path: join(project.root, '.mcp.json'),
    edit: (text: string, file: string) => withServer(text, file, launch('mcp')),
  };
  // A user's own MCP servers are in a file that a running Claude Code rewrites, so that one is left alone.
  return scope === 'global' ? [settings] : [settings, mcp];
};

/** The value at `path`, which must be a list or an object if it is there at all. */
function valueAt(text: string, file: string, path: string[], list = false): unknown {
  const value =
    path.length > 0 ? fieldsOf(valueAt(text, file, path.slice(0, -1)))[path.at(-1) ?? ''] : parseJsonc(text, file);
  if (value === undefined || (typeof value === 'object' && value !== null && Array.isArray(value) === list))
    return value;
  const [place, expected] = [path.join('.') || 'the file', list ? 'a list' : 'an object'];
  throw new KeelsonError(messages.badShape({ file, line: lineOfPath(text, path), place, expected }));
}

function withHook(text: string, file: string, event: string, command: string): string {
  const groups = (valueAt(text, file, ['hooks', event], true) ?? []) as unknown[];
  for (const [group, { hooks }] of groups.map(fieldsOf).entries()) {
    const commands = Array.isArray(hooks) ? hooks.map((hook) => stringOf(fieldsOf(hook).command) ?? '') : [];
    const own = commands.findIndex((each) => OWN_HOOK.test(each));
    if (own >= 0)
      return commands[own] === command
        ? text
        : editJsonc(text, ['hooks', event, group, 'hooks', own, 'command'], command);
  }
  const group = { ...(TOOL_EVENTS.includes(event) && { matcher: '*' }), hooks: [{ type: 'command', command }] };
  return editJsonc(text, ['hooks', event, -1], group);
}

function withServer(text: string, file: string, command: string): string {
  if ((valueAt(text, file, ['mcpServers']) as Fields | undefined)?.keelson) return text;
  const server =
    process.platform === 'win32'
      ? { command: 'cmd', args: ['/c', '${USERPROFILE}\\.keelson\\bin\\keelson.cmd', 'mcp'] }
      : { command: 'sh', args: ['-c', command] };
  return editJsonc(text, ['mcpServers', 'keelson'], server);
}
