// Runs generated commands in a real bash, and compares what happened to the folder with what was predicted.
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { readers, START_FILES, writers } from '../test/compositions.ts';
import { analyse } from './index.ts';

const RUNS = Number(process.env.SHELL_RUNS ?? 300);

function snapshot(root) {
  const describeEntry = (path) =>
    `${lstatSync(path).mode} ${lstatSync(path).isFile() ? readFileSync(path, 'hex') : ''}`;
  return new Map(
    readdirSync(root, { recursive: true }).map((name) => [join(root, name), describeEntry(join(root, name))]),
  );
}

function run(command) {
  const root = scratchFolder(START_FILES);
  const analysis = analyse(command, { cwd: root, root, home: homedir(), temp: [] });
  const before = snapshot(root);
  spawnSync('bash', ['-c', command], { cwd: root, input: '' });
  const after = snapshot(root);
  rmSync(root, { recursive: true });
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return { analysis, changed };
}

describe.skipIf(process.platform === 'win32')('against a real shell', () => {
  it('never calls a command that wrote a read, and names each change or asks for a comparison', () => {
    let wrote = 0;
    fc.assert(
      fc.property(writers, (command) => {
        const { analysis, changed } = run(command);
        if (changed.length === 0) return;
        wrote++;
        expect(analysis.effect).not.toBe('read');
        const isNamed = (path) =>
          analysis.writes.some((write) => `${write.path}/`.startsWith(`${path}/`) || path.startsWith(`${write.path}/`));
        if (!analysis.unlisted) expect(changed.filter((path) => !isNamed(path))).toEqual([]);
      }),
      { numRuns: RUNS },
    );
    // Otherwise the generator makes broken commands, and the property proves nothing.
    expect(wrote / RUNS).toBeGreaterThan(0.85);
  });

  it('calls the same compositions reads when nothing in them writes', () => {
    const results = fc.sample(readers, RUNS / 2).map(run);
    expect(results.flatMap(({ changed }) => changed)).toEqual([]);
    expect(results.filter(({ analysis }) => analysis.effect === 'read').length / results.length).toBeGreaterThan(0.85);
  });
});
