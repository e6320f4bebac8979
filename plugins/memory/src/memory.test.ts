import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { describe, expect, it } from 'vitest';
import { git, scratchFolder, scratchRepo } from '#rig/scratch.ts';
import { withStore } from './connection.ts';
import { findStore, startStore, storeFolder } from './location.ts';
import { forget, memorize, recall } from './memory.ts';

async function memoryOf(texts = [], root = scratchFolder()) {
  const warnings = [];
  const access = { root, warn: ({ text }) => warnings.push(text) };
  const memory = {
    root,
    warnings,
    add: (text, at = 0) => memorize(access, text, at),
    find: async (query, limit = 10) => (await recall(access, query, limit)).map(({ text }) => text),
    forget: (id) => forget(access, id),
    bytes: () =>
      readdirSync(storeFolder(root))
        .map((name) => readFileSync(join(storeFolder(root), name), 'latin1'))
        .join(),
  };
  for (const text of texts) await memory.add(text);
  return memory;
}

const NOTES = [
  'parseHeader drops duplicate keys',
  'Deployments go through the release script',
  '数据库迁移必须先备份',
  'ログインにはトークンが必要です',
  '배포 전에 캐시를 비운다',
];

describe('recall', () => {
  it.each([
    ['parse_header', 0],
    ['HEADERS', 0],
    ['releasing', 1],
    ['怎么迁移', 2],
    ['トークン', 3],
    ['캐시', 4],
    ['"duplicate" AND NOT (keys* OR ^x): \'; DROP TABLE memories; --', 0],
  ])('finds %j', async (query, index) => {
    expect(await (await memoryOf(NOTES)).find(query)).toEqual([NOTES[index]]);
  });

  it('takes any query as text, and finds any text by its own words', async () => {
    const memory = await memoryOf(NOTES);
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('"', '*', ' NEAR(', '\0', '\ud800', 'terms:'),
    );
    let count = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        const text = `marker${count++} ${pieces.join('')}`;
        const { id } = await memory.add(text);
        expect((await recall(memory, text, 1))[0].id).toBe(id);
      }),
    );
  });

  it('ranks a rare word above a common one, and keeps to the limit', async () => {
    const memory = await memoryOf(['cache for images', 'cache for fonts', 'redis for sessions', 'cache for pages']);
    expect(await memory.find('redis cache', 1)).toEqual(['redis for sessions']);
  });

  it('prefers the match that was stored beside another, in one sitting only', async () => {
    const second = async (pause) => {
      const memory = await memoryOf();
      await memory.add('billing uses stripe', 0);
      for (const text of ['webhooks retry hourly', 'x1', 'x2', 'webhooks retry daily']) await memory.add(text, pause);
      return (await memory.find('stripe billing webhooks'))[1];
    };
    expect(await second(1_000)).toBe('webhooks retry hourly');
    expect(await second(86_400_000)).toBe('webhooks retry daily');
  });

  it('finds the old holder of a rare word, and the latest of a very common one', async () => {
    const memory = await memoryOf(['zebra crossing']);
    const entries = Array.from({ length: 2_100 }, (_, n) => ({ id: `${n}`, text: `common ${n}`, at: (n + 1) * 1e9 }));
    await withStore(memory, (store) => store.put(entries, (text) => text.split(' ')));
    expect(await memory.find('common zebra', 2)).toEqual(['zebra crossing', 'common 2099']);
  });

  it('makes no store', async () => {
    const memory = await memoryOf();
    expect(await memory.find('anything')).toEqual([]);
    await expect(memory.forget('0123')).rejects.toThrow(/No memory here/);
    expect(existsSync(join(memory.root, '.keelson'))).toBe(false);
  });
});

describe('memorize', () => {
  it('merges a duplicate, keeping the newer wording', async () => {
    const memory = await memoryOf();
    const { id } = await memory.add('use pnpm\r\n here');
    expect(await memory.add('\ufeffUse pnpm here.')).toMatchObject({ id, merged: true });
    expect(await memory.find('pnpm')).toEqual(['Use pnpm here.']);
  });

  it.each([
    ['Use pnpm', 'Never use pnpm'],
    ['Written in C++', 'Written in C'],
    ['Run cd ..', 'Run cd .'],
  ])('keeps %j apart from %j', async (first, second) => {
    expect(await (await memoryOf([first])).add(second)).toMatchObject({ merged: false });
  });

  it('never writes a secret to the disk', async () => {
    const memory = await memoryOf();
    expect(await memory.add(`CI pushes with ghp_${'zq9'.repeat(12)}`)).toMatchObject({ redacted: true });
    expect(await memory.find('pushes')).toEqual(['CI pushes with [redacted]']);
    expect(memory.bytes()).not.toContain('zq9');
  });

  it('drops what would cut the text short or act on a terminal', async () => {
    expect(await (await memoryOf(['\x1b[31mred\0 alert'])).find('alert')).toEqual(['red alert']);
  });

  it('refuses an empty or oversized text', async () => {
    const memory = await memoryOf();
    await expect(memory.add(' \n')).rejects.toThrow(/nothing to memorize/);
    await expect(memory.add('x'.repeat(8_001))).rejects.toThrow(/up to 8000 characters/);
  });
});

it('forgets by id or by text, and leaves no trace in the files', async () => {
  const memory = await memoryOf(NOTES);
  const { id } = await memory.add('zanzibar is the codename');
  expect(memory.bytes()).toContain('anzibar');
  expect(await memory.forget(id)).toBe(id);
  expect(memory.bytes()).not.toContain('anzibar');
  await memory.forget(NOTES[0]);
  expect(await memory.find('zanzibar parseHeader release')).toEqual([NOTES[1]]);
  await expect(memory.forget(id)).rejects.toThrow(/No memory here/);
});

describe('the store', () => {
  it.each(['ordinary', 'bare'])('is shared by the worktrees of one %s repository, and by no other', async (kind) => {
    const origin = scratchRepo();
    const main = kind === 'bare' ? join(scratchFolder(), 'bare.git') : origin;
    if (kind === 'bare') git(origin, 'clone', '-q', '--bare', '.', main);
    const [one, two] = ['one', 'two'].map((name) => join(scratchFolder(), name));
    for (const path of [one, two]) git(main, 'worktree', 'add', '-q', path);

    await memoryOf(NOTES, one);
    expect(git(one, 'status', '--porcelain') + git(origin, 'status', '--porcelain')).toBe('');
    git(main, 'worktree', 'remove', one);
    expect(await (await memoryOf([], two)).find('release')).toEqual([NOTES[1]]);
    expect(await (await memoryOf([], origin)).find('release')).toEqual(kind === 'bare' ? [] : [NOTES[1]]);
  });

  /** Another project, whose store is a changed copy of a sound one. */
  async function withBytes(change) {
    const sound = await memoryOf([...NOTES, 'scratch']);
    await sound.forget('scratch');
    const bytes = change(readFileSync(findStore(sound.root).path));
    const memory = await memoryOf();
    const { path } = startStore(memory.root);
    writeFileSync(path, bytes);
    return { memory, path, bytes };
  }

  it.each([
    ['is not a database', () => Buffer.from('not a database\n'.repeat(500))],
    ['is cut short', (bytes) => bytes.subarray(0, 6_000)],
    ['has overwritten pages', (bytes) => bytes.fill(0x41, 4_096)],
  ])('is set aside whole when it %s', async (_, change) => {
    const { memory, path, bytes } = await withBytes(change);
    expect(await memory.find('release')).toEqual([]);
    await memory.add('a fresh start');
    expect(await memory.find('fresh')).toEqual(['a fresh start']);
    expect(memory.warnings).toEqual([expect.stringContaining('.keelson/state/memory/store-1.db is damaged')]);
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });

  it('is still read when a text in it is no longer UTF-8', async () => {
    const { memory } = await withBytes((bytes) => {
      bytes[bytes.indexOf('Deployments')] = 0xff;
      return bytes;
    });
    expect(await memory.find('release')).toEqual(['\ufffdeployments go through the release script']);
  });

  it('is left alone when a newer Keelson wrote it', async () => {
    const memory = await memoryOf(NOTES);
    const { path } = findStore(memory.root);
    new Database(path).exec('PRAGMA user_version = 99');
    await expect(memory.add('more')).rejects.toThrow(/store-1.db has memory format 99.*Update Keelson/);
    expect(findStore(memory.root).path).toBe(path);
  });

  it('is not taken for damaged while another process holds it', async () => {
    const memory = await memoryOf();
    const { path } = startStore(memory.root);
    const other = new Database(path);
    other.exec('BEGIN EXCLUSIVE');
    await expect(memorize({ ...memory, patienceMs: 50 }, 'wait', 0)).rejects.toThrow(/try again/);
    other.exec('ROLLBACK');
    expect(findStore(memory.root).path).toBe(path);
  });

  it.skipIf(process.platform === 'win32')('outlives `git clean -fdx`, and what was forgotten stays so', async () => {
    const memory = await memoryOf(NOTES.slice(0, 1), scratchRepo({ 'a.txt': '' }));
    await memory.forget((await memory.add(NOTES[1])).id);
    git(memory.root, 'clean', '-fdx');
    expect(existsSync(join(memory.root, '.keelson'))).toBe(false);
    expect(await memory.find('parse_header releasing')).toEqual([NOTES[0]]);
    expect(git(memory.root, 'status', '--porcelain')).toBe('');
  });

  it.skipIf(process.platform === 'win32')('starts again when it is deleted under a running process', async () => {
    const memory = await memoryOf(NOTES);
    rmSync(join(memory.root, '.keelson'), { recursive: true });
    await memory.add('afterwards');
    expect(memory.bytes()).toContain('afterwards');
    expect(await memory.find('release')).toEqual([]);
  });
});
