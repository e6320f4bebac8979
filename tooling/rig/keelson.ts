// Runs the built command as a user or a host would: a new process each time.
import { spawn, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, git, scratchFolder, write } from './scratch.ts';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const ENTRY = join(CHECKOUT, 'apps/cli/dist/keelson.cjs');

interface Given {
  input?: string | Buffer;
  env?: Record<string, string>;
}

const outcomeOf = (status: number | null, stdout: string, stderr: string) => ({
  status,
  stdout,
  stderr,
  get json() {
    return stdout.trim() === '' ? undefined : JSON.parse(stdout);
  },
});
export type Outcome = ReturnType<typeof outcomeOf>;

export function keelson(cwd: string, args: string[], { input = '', env }: Given = {}): Outcome {
  const options = { cwd, input, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [ENTRY, ...args], options);
  return outcomeOf(status, stdout, stderr);
}

export function startKeelson(cwd: string, args: string[], { input = '', env }: Given = {}) {
  const child = spawn(process.execPath, [ENTRY, ...args], { cwd, env: { ...process.env, ...env } });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (data) => (stdout += data));
  child.stderr.on('data', (data) => (stderr += data));
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise<Outcome>((done) => child.on('close', (status) => done(outcomeOf(status, stdout, stderr))));
  return { child, ended };
}

/** A repository with the example project, whose tests fail until `FIXED_SPLIT` replaces `src/split.js`. */
export function exampleRepo(files: Files = {}, prefix?: string): string {
  const root = scratchFolder({}, prefix);
  cpSync(join(CHECKOUT, 'examples/project'), root, { recursive: true });
  write(root, files);
  git(root, 'init', '-q', '-b', 'main');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '-m', 'Start');
  return root;
}

export const FIXED_SPLIT = `export function split(cents, people) {
  return Array.from({ length: people }, (_, index) => Math.floor(cents / people) + (index < cents % people ? 1 : 0));
}
`;

let calls = 0;

/** One Claude Code session, as the payloads that it would send. */
export function hookSession(cwd: string, session = 'session-1', env: Record<string, string> = {}) {
  const payload = (event: string, fields: object = {}): string =>
    JSON.stringify({ session_id: session, cwd, hook_event_name: event, ...fields });
  const send = (event: string, fields?: object) =>
    keelson(cwd, ['hook', 'claude'], { input: payload(event, fields), env }).json;

  /** Returns the answer before the call. A call that is not refused takes `effect`, and its end is reported. */
  function use(tool_name: string, tool_input: object, effect?: () => void, fields: object = {}) {
    const call = { tool_name, tool_input, tool_use_id: `toolu_${++calls}`, ...fields };
    const { permissionDecision: decision = 'pass', permissionDecisionReason: reason } =
      send('PreToolUse', call)?.hookSpecificOutput ?? {};
    if (decision !== 'pass') return { decision, reason };
    effect?.();
    return { decision, after: send('PostToolUse', call) };
  }

  return {
    payload,
    send,
    use,
    prompt: (prompt: string) => send('UserPromptSubmit', { prompt }),
    read: (path: string) => use('Read', { file_path: join(cwd, path) }),
    write: (path: string, content = 'export {};\n') =>
      use('Write', { file_path: join(cwd, path), content }, () => write(cwd, { [path]: content })),
    /** The command is only text: `effect` stands for what it would do. */
    shell: (command: string, effect?: () => void) => use('Bash', { command }, effect),
    stop: (reply = 'Done.') => send('Stop', { last_assistant_message: reply, background_tasks: [] }),
    /** A Keelson command from the session's own shell. */
    run: (args: string[], input?: string) =>
      keelson(cwd, args, { input, env: { ...env, CLAUDE_CODE_SESSION_ID: session } }),
  };
}
