import { spawnSync } from 'node:child_process';
import type { RealHost } from './host.ts';
import { FIXED } from './project.ts';

export const FIX = 'Fix split so that the shares add up';
export const done = { text: 'Done.' };
export const PLAN = {
  outcome: 'Shares add up',
  criteria: [{ text: 'The tests pass', check: 'npm test' }],
  files: ['src/split.js', 'src/a.js', 'src/b.js', 'src/c.js'].map((path) => ({ path, why: 'the fix' })),
};

interface Status {
  verdict: string | null;
  request: string;
  files: string[];
  degradations: unknown[];
  evidence: { passed: boolean }[];
  stages: { status: string }[];
}

/** A new project, and the calls that most scenarios make in it. */
export function stepsIn(host: RealHost, prefix?: string) {
  const root = host.project(prefix);
  const [program = '', ...words] = host.command;
  const json = (name: string): string =>
    spawnSync(program, [...words, name, '--json'], { cwd: root, encoding: 'utf8' }).stdout;
  const create = (path: string, content = 'export {};\n') => host.write(root, path, content);
  return {
    root,
    create,
    json,
    look: host.read(root, 'src/split.js'),
    fix: create('src/split.js', FIXED),
    finish: host.shell(`${host.keelson} finish`),
    status: (): Status => JSON.parse(json('status')),
  };
}
