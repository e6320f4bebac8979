// OpenClaw has no command hooks for tools. This is the plugin that `init` puts there: it decides nothing, and hands each
// event to `keelson hook openclaw`. It is plain text, so that the user can read what runs in their gateway.
import { SESSION_VARIABLE } from './session.ts';

/** The value of `plugins.entries.keelson`. Without the access, OpenClaw sends no prompt and no stop. */
export const pluginEntry = { enabled: true, hooks: { allowConversationAccess: true } };

const NAMES = { id: 'keelson', name: 'Keelson', description: "Hands the agent's prompts and tool calls to Keelson." };

const source = (launcher: string): string => `// Written by \`keelson init\`, which replaces any edit.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';

const LAUNCHER = ${JSON.stringify(launcher)};
const LIMIT = { timeoutMs: 60_000 };
const MAX_SESSIONS = 500;

// OpenClaw loads a plugin more than once in a process.
const sessions = (globalThis[Symbol.for('keelson.sessions')] ??= new Map());

function sessionOf({ sessionKey, sessionId }) {
  const key = sessionKey ?? sessionId;
  const session = sessions.get(key) ?? { key, children: new Set(), reported: new Set(), context: [] };
  sessions.delete(key);
  sessions.set(key, session);
  if (sessions.size > MAX_SESSIONS) sessions.delete(sessions.keys().next().value);
  return session;
}

const compacted = (ctx) => void Object.assign(sessionOf(ctx), { briefed: false, compacted: true });

const ownerOf = (session) => (session.parent ? ownerOf(session.parent) : session);

function adopt(childKey, parentKey) {
  const [child, parent] = [childKey, parentKey].map((sessionKey) => sessionOf({ sessionKey }));
  if (ownerOf(parent) !== child) child.parent = parent;
  parent.children.add(childKey);
}

// A hook that throws or hangs would block the call. A fault of Keelson's must not.
function keelson(payload) {
  return new Promise((resolve) => {
    if (!existsSync(LAUNCHER)) return resolve({});
    const [program, ...args] = process.platform === 'win32' ? ['cmd', '/c', LAUNCHER + '.cmd'] : [LAUNCHER];
    const options = { timeout: LIMIT.timeoutMs / 3, windowsHide: true };
    const child = execFile(program, [...args, 'hook', 'openclaw'], options, (error, output) => {
      try {
        resolve(error ? { notices: [error.message] } : JSON.parse(output.trim() || '{}'));
      } catch (cause) {
        resolve({ notices: [cause.message] });
      }
    });
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  });
}

function register(api) {
  async function send(hook, event, ctx) {
    const session = sessionOf(ctx);
    session.workspace =
      ctx.workspaceDir ?? session.workspace ?? api.runtime?.agent?.resolveAgentWorkspaceDir?.(api.config, ctx.agentId);
    if (!session.workspace || !session.key) return undefined;
    const { result, context = [], notices = [] } = await keelson({
      hook,
      session: ownerOf(session).key,
      subagent: session.parent || session.key.includes(':subagent:') ? session.key : undefined,
      workspace: session.workspace,
      backgroundWork: session.children.size > 0,
      event,
      context: { runId: ctx.runId, trigger: ctx.trigger, inputProvenance: ctx.inputProvenance },
    });
    session.context.push(...context);
    for (const notice of notices) api.logger.warn(notice);
    if (hook === 'before_agent_finalize') session.closing = notices;
    return result;
  }

  // Returns the words for the model. After a restart or a compaction, they begin with where the run stands.
  async function tell(hook, event, ctx) {
    const session = sessionOf(ctx);
    const isNew = !session.briefed;
    session.briefed = true;
    if (isNew) await send('session_start', { source: session.compacted ? 'compact' : 'startup' }, ctx);
    session.compacted = false;
    await send(hook, event, ctx);
    return session.context.splice(0).join('\\n');
  }

  api.on('before_prompt_build', async ({ prompt, currentUserMessage, messages = [] }, ctx) => {
    // A history that is cut, and not summarised, fires no hook. It shows only in not having grown.
    const session = sessionOf(ctx);
    if (session.turn !== ctx.runId && messages.length <= session.length) compacted(ctx);
    Object.assign(session, { turn: ctx.runId, length: messages.length });
    const from = ctx.inputProvenance?.sourceSessionKey;
    if (from && ctx.sessionKey?.includes(':subagent:') && !session.parent) adopt(ctx.sessionKey, from);
    const appendContext = await tell('before_prompt_build', { prompt, currentUserMessage }, ctx);
    return appendContext ? { appendContext } : undefined;
  }, LIMIT);

  api.on('before_tool_call', (event, ctx) => send('before_tool_call', event, ctx), LIMIT);

  const ending = ({ toolName, toolCallId, params, args, isError, result }) => {
    const { status, answers } = result?.details ?? {};
    return { toolName, toolCallId, params: params ?? args, isError, details: { status, answers } };
  };
  api.registerAgentToolResultMiddleware?.(async (event, ctx) => {
    sessionOf(ctx).reported.add(event.toolCallId);
    const text = await tell('after_tool_call', ending(event), ctx);
    return text ? { result: { ...event.result, content: [...event.result.content, { type: 'text', text }] } } : undefined;
  }, { runtimes: ['openclaw'] });
  // For calls that pass no middleware, such as those made through \`tool_call\`. A refused call has an error.
  api.on('after_tool_call', async (event, ctx) => {
    if (!sessionOf(ctx).reported.delete(event.toolCallId) && !event.error) await send('after_tool_call', ending(event), ctx);
  });

  api.on('before_agent_finalize', async ({ lastAssistantMessage }, ctx) => {
    const result = await send('before_agent_finalize', { lastAssistantMessage }, ctx);
    // The refusal is probably ignored, so the next prompt says where the run stands.
    if (result) sessionOf(ctx).briefed = false;
    return result;
  }, LIMIT);

  // In a chat, what Keelson has to say at the end of a turn goes out with the agent's reply.
  api.on('reply_payload_sending', ({ payload, kind, sessionKey }, ctx) => {
    const closing = kind === 'final' ? sessions.get(sessionKey ?? ctx.sessionKey)?.closing?.splice(0) : undefined;
    if (closing?.length) return { payload: { ...payload, text: [payload.text ?? [], closing].flat().join('\\n\\n') } };
  });

  api.on('resolve_exec_env', (_, ctx) => ({ ${SESSION_VARIABLE}: ownerOf(sessionOf(ctx)).key }));
  api.on('after_compaction', (_, ctx) => compacted(ctx));
  api.on('subagent_spawned', ({ childSessionKey }, { requesterSessionKey }) => {
    if (requesterSessionKey) adopt(childSessionKey, requesterSessionKey);
  });
  api.on('subagent_ended', ({ targetSessionKey: key }) => void sessions.get(key)?.parent?.children.delete(key));
}

export default { ...${JSON.stringify(NAMES)}, register };
`;

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The files of `extensions/keelson`, by name. `launcher` is the absolute path of the `keelson` script. */
export const pluginFiles = (launcher: string): Record<string, string> => ({
  'package.json': json({ name: 'keelson', version: '1.0.0', type: 'module', openclaw: { extensions: ['./index.js'] } }),
  'openclaw.plugin.json': json({
    ...NAMES,
    activation: { onStartup: true },
    contracts: { agentToolResultMiddleware: ['openclaw'] },
    configSchema: { type: 'object', additionalProperties: false },
  }),
  'index.js': source(launcher),
});
