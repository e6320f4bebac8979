import { describe, expect, it } from 'vitest';
import { inProject, writesOf } from '../test/project.ts';
import { programProblems } from './index.ts';
import { TABLES } from './programs/index.ts';
import { readerNamed } from './readers/index.ts';

describe('the built-in tables', () => {
  const rows = TABLES.flatMap((build) => Object.entries(build()));

  it('name each program once', () => {
    const names = rows.flatMap(([key]) => key.split(' '));
    expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
  });

  it('hold valid rows, whose readers exist', () => {
    const readers = [];
    const withoutReaders = JSON.stringify(rows, (key, value) => (key === 'reader' ? void readers.push(value) : value));
    expect(JSON.parse(withoutReaders).flatMap(([, row]) => programProblems(row))).toEqual([]);
    expect(readers.filter((name) => !readerNamed(name))).toEqual([]);
  });
});

describe("a project's rows", () => {
  const programs = {
    'acme ./bin/acme': {
      commands: {
        'status list': { effect: 'read' },
        render: { effect: 'read', each: 'show', options: { '-o --out': 'generate' } },
        wipe: { effect: 'write', loses: 'data', when: { '--dry-run': { effect: 'read', loses: '' } } },
        tidy: { like: 'rm' },
      },
    },
    k: { like: 'kubectl' },
    git: { like: 'git', commands: { lg: { effect: 'read' }, 'push nuke': { loses: 'remote' } } },
    retry: { effect: 'read', wraps: 1 },
  };

  it.each([
    ['acme status', 'read'],
    ['./bin/acme list', 'read'],
    ['acme other', 'unknown'],
    ['acme wipe', 'destructive'],
    ['acme wipe --dry-run', 'read'],
    ['acme tidy -r src', 'destructive'],
    ['k get pods', 'read'],
    ['git lg', 'read'],
    ['git push', 'destructive'],
    ['git reset --hard', 'destructive'],
    ['retry 3 rm -rf src', 'destructive'],
  ])('make %s %s', (command, effect) => expect(inProject(command, { programs }).effect).toBe(effect));

  it('name the files written', () => {
    expect(writesOf('acme render a.md --out=a.html', { programs })).toEqual(['generate a.html']);
    expect(Object.values(programs).flatMap(programProblems)).toEqual([]);
  });

  it.each([
    [null, 'a program must be an object'],
    [{ efect: 'read' }, 'efect is not a field of a program; remove it'],
    [{ like: 'kubctl' }, 'like must be a built-in program'],
    [{ commands: { a: { effect: 'safe' } } }, 'commands["a"].effect must be one of read, write, unknown'],
    [{ matching: { '(': {} } }, 'matching["("]: the key must be a regular expression'],
    [{ when: { force: {} } }, 'when["force"]: the key must be flags, split by single spaces'],
  ])('are refused with the place and the cause: %j', (row, problem) => {
    expect(programProblems(row)).toEqual([problem]);
  });
});
