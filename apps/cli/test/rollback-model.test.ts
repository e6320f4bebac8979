// Random interleavings of an agent, another session, the user and rollbacks, against a model of who wrote which line.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import gates from '@keelson/plugin-gates';
import { Harness } from '@keelson/plugin-kit/testing';
import rollback from '@keelson/plugin-rollback';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '#rig/scratch.ts';

const FILES = { 'a.txt': '\n', 'deep/b.txt': '\r\n' };
const SLOTS = [0, 1, 2, 3];
const AGENTS = ['edit', 'sed', 'script', 'create'];

/** Each slot has a heading and a foot, and holds any number of lines. */
const textOf = (slots: string[][], end: string): string =>
  slots.flatMap((lines, at) => [`head ${at}`, ...lines, `foot ${at}`, '']).join(end);
const slotsIn = (text: string): string[][] =>
  SLOTS.map((at) =>
    text
      .slice(text.indexOf(`head ${at}`), text.indexOf(`foot ${at}`))
      .split(/\r?\n/)
      .slice(1, -1),
  );

const moves = fc.array(
  fc.record({
    by: fc.constantFrom(...AGENTS, 'user', 'user', 'other', 'rollback'),
    path: fc.constantFrom(...Object.keys(FILES)),
    slot: fc.constantFrom(...SLOTS),
    lines: fc.nat(2),
  }),
  { minLength: 3, maxLength: 9, size: 'max' },
);

/** Unless they `overlap`, the agent has the even slots and everyone else the odd. */
async function play(script, overlap: boolean): Promise<void> {
  const original = SLOTS.map((at) => [`original ${at}`]);
  const files = Object.fromEntries(Object.entries(FILES).map(([path, end]) => [path, textOf(original, end)]));
  const harness = new Harness([gates, rollback], { files, project: { mode: 'observe' } });
  const { root } = harness.project;
  const made = new Set<string>();
  const now = () =>
    Object.fromEntries(
      [...Object.keys(FILES), ...made].flatMap((path) =>
        existsSync(join(root, path)) ? [[path, read(root, path)]] : [],
      ),
    );

  async function rollBack(): Promise<void> {
    const before = now();
    const { output } = await harness.call('rollback', { run: (await harness.run()).state.id });
    const after = now();
    expect(Object.keys(after)).toEqual(Object.keys(FILES));
    for (const [path, end] of Object.entries(FILES)) {
      const isConflict = output.files.some((file) => file.path === path && file.outcome === 'conflict');
      const theirs = (text: string) => text.match(/^(user|other) .*/gm) ?? [];
      expect(theirs(after[path])).toEqual(expect.arrayContaining(theirs(before[path])));
      if (isConflict) expect([overlap, output.complete, after[path]]).toEqual([true, false, before[path]]);
      else expect(after[path]).not.toMatch(/^(edit|sed|script) /m);
      const wanted = slotsIn(before[path]).map((lines, at) => (at % 2 === 0 ? original[at] : lines));
      if (!overlap) expect(after[path]).toBe(textOf(wanted, end));
    }
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    await harness.call('rollback', { undo: true });
    expect(now()).toEqual(before);
    await harness.call('rollback', { run: output.run });
    expect(now()).toEqual(after);
  }

  try {
    for (const session of ['session', 'other']) await harness.play([{ prompt: 'Change it' }], session);
    for (const [number, { by, path, slot, lines }] of script.entries()) {
      const slots = slotsIn(read(root, path));
      const at = overlap ? slot : (slot & 2) + Number(!AGENTS.includes(by));
      slots[at] = Array.from({ length: lines }, (_, line) => `${by} ${number}.${line}`);
      const content = textOf(slots, FILES[path]);
      if (by === 'rollback') await rollBack();
      else if (by === 'user') await harness.play([{ outside: { [path]: content } }]);
      else if (by === 'create') {
        made.add(`new/${slot}.txt`);
        await harness.play([{ edit: `new/${slot}.txt` }]);
      } else if (by === 'edit' || by === 'other') {
        await harness.play([{ edit: path, content }], by === 'other' ? by : undefined);
      } else {
        const shell = by === 'sed' ? `sed -i s/a/b/ ${path}` : `python3 -c "open('${path}', 'w').write(text)"`;
        await harness.play([{ shell, changes: { [path]: content } }]);
      }
    }
    await rollBack();
  } finally {
    harness.dispose();
  }
}

const events = fc.array(
  fc.record({
    what: fc.constantFrom(
      'edit',
      'script',
      'install',
      'move',
      'move in',
      'commit',
      'user saves',
      'user stages',
      'user commits',
      'prompt',
    ),
    at: fc.nat(2),
  }),
  { minLength: 5, maxLength: 10, size: 'max' },
);

/** Real commands, during which the user saves files. Every line says who wrote it, and is written once. */
async function live(script): Promise<void> {
  const names = ['a.txt', 'b.txt', 'c.txt'];
  const start = textOf(
    SLOTS.map(() => []),
    '\n',
  );
  const harness = new Harness([gates, rollback], {
    files: Object.fromEntries(names.map((name) => [name, `${name}\n${start}`])),
    project: { mode: 'observe' },
  });
  const { root } = harness.project;
  const [users, settled]: string[][] = [[], []];
  const everything = (): string =>
    readdirSync(root)
      .flatMap((name) => (name.endsWith('.txt') ? read(root, name) : []))
      .join('');
  const withLine = (name: string, slot: number, line: string) =>
    read(root, name).replace(`foot ${slot}`, `${line}\n$&`);
  const save = (name: string, number: number): void => {
    users.push(`user ${number} ${name}.`);
    harness.write({ [name]: existsSync(join(root, name)) ? withLine(name, 3, users.at(-1)) : `${users.at(-1)}\n` });
  };
  async function run(command: string, id: number, during: () => unknown = () => execSync(command, { cwd: root })) {
    const call = { id: `${id}`, tool: 'Bash', kind: 'shell', paths: [], command };
    await harness.handle({ host: 'test', session: 'session', cwd: root, call, type: 'tool.before' });
    during();
    await harness.handle({ host: 'test', session: 'session', cwd: root, call, type: 'tool.after', outcome: 'ok' });
  }
  try {
    await harness.play([{ prompt: 'Change it' }, { edit: 'first.txt', content: 'agent first\n' }]);
    for (const [number, { what, at }] of script.entries()) {
      const [name, other] = [names[at], names[(at + 1) % names.length]];
      if (what === 'edit') await harness.play([{ edit: name, content: withLine(name, 0, `agent ${number}`) }]);
      else if (what === 'script' || what === 'install') {
        const code = `require('fs').writeFileSync('made-${number}.txt', 'agent ${number}')`;
        await run(what === 'script' ? `node -e "${code}"` : 'npm install', number, () => {
          if (what === 'script') harness.write({ [`made-${number}.txt`]: `agent ${number}\n` });
          for (const saved of [other, `notes-${number}.txt`]) save(saved, number);
        });
      } else if (what === 'move') {
        names[at] = `moved-${number}.txt`;
        await run(`git mv ${name} ${names[at]}`, number);
      } else if (what === 'move in') {
        save(`../download-${number}.txt`, number);
        await run(`mv ../download-${number}.txt .`, number);
      } else if (what === 'user saves') save(name, number);
      else if (what === 'user stages') harness.git('add', name);
      else if (what === 'prompt') await harness.play([{ prompt: 'And more' }]);
      else {
        const commit = () => harness.git('add', '-A') + harness.git('commit', '-q', '--allow-empty', '-m', 'Work');
        if (what === 'commit') await run('git add -A && git commit -m Work', number, commit);
        else commit();
        settled.push(...(everything().match(/^agent .*/gm) ?? []));
      }
    }
    const before = everything();
    const { output } = await harness.call('rollback', { run: (await harness.run()).state.id });
    for (const line of users) expect(everything()).toContain(line);
    if (output.complete) expect(settled).toEqual(expect.arrayContaining(everything().match(/^agent .*/gm) ?? []));
    // What the next commit would hold has every file that the project began with.
    const tracked = harness
      .git('ls-files')
      .split('\n')
      .filter((name) => name && existsSync(join(root, name)));
    expect(tracked.flatMap((name) => read(root, name).match(/^[abc]\.txt/) ?? [])).toEqual(
      expect.arrayContaining(['a.txt', 'b.txt', 'c.txt']),
    );
    if (everything() !== before) await harness.call('rollback', { undo: true });
    expect(everything()).toBe(before);
  } finally {
    harness.dispose();
  }
}

const numRuns = process.env.SLOW ? 60 : 6;

test("a rollback takes out all of the agent's lines and none of anyone else's, and its undoing is exact", () =>
  fc.assert(
    fc.asyncProperty(moves, (script) => play(script, false)),
    { seed: 10, numRuns },
  ));

test('where edits overlap, a file is either rolled back or left as it is with a conflict', () =>
  fc.assert(
    fc.asyncProperty(moves, (script) => play(script, true)),
    { seed: 11, numRuns },
  ));

test.skipIf(process.platform === 'win32')(
  "among commands, moves, commits and prompts, no byte of the user's is lost",
  () =>
    fc.assert(fc.asyncProperty(events, live), {
      seed: 12,
      numRuns: Number(process.env.RUNS ?? numRuns / 2),
      endOnFailure: true,
    }),
);
