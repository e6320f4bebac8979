// Random interleavings of an agent, another session, the user and rollbacks, against a model of who wrote which line.
import { existsSync } from 'node:fs';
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
        const shell = by === 'sed' ? `sed -i s/a/b/ ${path}` : 'python3 job.py';
        await harness.play([{ shell, changes: { [path]: content } }]);
      }
    }
    await rollBack();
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
