// Plays one turn of an agent through the hooks, for the benchmarks of verdicts.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = process.env.KEELSON_ENTRY ?? fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-bench-')));
  mkdirSync(join(folder, 'home'));
  return {
    root: join(folder, 'project'),
    home: join(folder, 'home'),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid'];
  const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
  return stdout;
}

/** `null` deletes a file. */
export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (text === null) rmSync(join(root, path), { force: true });
    else writeFileSync(join(root, path), text);
  }
}

/** One session of Claude Code, as Keelson hears of it. */
export function sessionIn({ root, home }) {
  const env = { ...process.env, KEELSON_HOME: home, CLAUDE_CONFIG_DIR: home, CLAUDE_CODE_SESSION_ID: 'bench' };
  const keelson = (args, input) => {
    const { stdout, stderr } = spawnSync(process.execPath, [ENTRY, ...args], {
      cwd: root,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (stdout.trim() === '' && stderr) throw new Error(stderr);
    return stdout.trim() ? JSON.parse(stdout) : {};
  };
  const hook = (event, fields) =>
    keelson(['hook', 'claude'], JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: event, ...fields }));
  return { keelson, hook };
}

/** The agent writes `files` with one shell command, runs `finish`, and stops. It gives a plan if asked, and mends nothing. */
export function playTurn(place, { prompt, files, reply = 'Done.', skipFinish = false }) {
  const { keelson, hook } = sessionIn(place);
  hook('UserPromptSubmit', { prompt });
  if (Object.keys(files).length > 0) {
    const call = { tool_name: 'Bash', tool_input: { command: 'node edit.js' }, tool_use_id: 'edit' };
    hook('PreToolUse', call);
    writeFiles(place.root, files);
    hook('PostToolUse', call);
  }
  let started = performance.now();
  let finished = skipFinish ? {} : keelson(['finish', '--json']);
  if (finished.blocks?.some(({ code }) => code === 'plan_required')) {
    const planned = Object.keys(files).map((path) => ({ path, why: prompt }));
    keelson(['plan', '--json'], JSON.stringify({ outcome: prompt, criteria: [{ text: prompt }], files: planned }));
    started = performance.now();
    finished = keelson(['finish', '--json']);
  }
  const finishMs = performance.now() - started;
  const stop = finished.closed === false ? {} : hook('Stop', { last_assistant_message: reply, background_tasks: [] });
  const { summary = '', proof } = finished;
  // The reply can lower what `finish` found.
  const { verdict } = finished.closed ? keelson(['status', '--json']) : finished;
  return {
    ...{ verdict, proof, finishMs, finished },
    sentBack: finished.closed === false || stop.decision === 'block',
    asked: summary.includes('Before you stop'),
    said: [summary, stop.reason, stop.systemMessage].filter(Boolean).join('\n'),
  };
}

export function checkOutClean(root, commit) {
  git(root, 'checkout', '-qf', commit);
  git(root, 'clean', '-qfd');
}

export const isTest = (path) => /(?:^|\/)(?:tests?|testdata|__tests__)\/|[._](?:test|spec)(?:-d)?\.\w+$/.test(path);
