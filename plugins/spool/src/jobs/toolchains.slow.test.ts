// Real compilers, and real Chromium on a page that the test serves itself.
import { once } from 'node:events';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CHROMIUM } from '#rig/browser.ts';
import { CHECKOUT } from '#rig/keelson.ts';
import { has, isRunning, startSpool, until } from '../../test/spool.ts';

let spool: ReturnType<typeof startSpool>;
beforeAll(() => {
  spool = startSpool({ env: { DENO_NO_UPDATE_CHECK: '1' }, options: { browser: { sandbox: false } } });
});
afterAll(() => spool.stop());

const PROGRAMS = [
  ['python', has('python3'), 'import os\nprint(6 * 7, os.path.exists("package.json"))'],
  ['typescript', has('tsx') || has('deno'), 'const n: number = await Promise.resolve(6); console.log(n * 7)'],
  ['deno', has('deno'), 'import { split } from "./src/split.js"; const n: number = 42; if (split) console.log(n)'],
  ['go', has('go', 'version'), 'package main\nimport "fmt"\nfunc main() { fmt.Println(6 * 7) }'],
  ['rust', has('rustc'), 'fn main() { println!("{}", 6 * 7); }'],
  ['c', has('cc'), '#include <stdio.h>\nint main(void) { printf("%d\\n", 6 * 7); }'],
  ['cpp', has('c++'), '#include <iostream>\nint main() { std::cout << 6 * 7; }'],
  ['java', has('javac'), 'public class Any { public static void main(String[] a) { System.out.println(6 * 7); } }'],
];
for (const [language, isInstalled, code] of PROGRAMS) {
  test.skipIf(!isInstalled)(`${language} runs, and reports a syntax error`, async () => {
    expect(await spool.run(language, code)).toMatchObject({
      exitCode: 0,
      stderr: '',
      stdout: expect.stringMatching(/^42/),
    });
    expect(await spool.run(language, `${code}\n)(`)).toMatchObject({
      exitCode: expect.toSatisfy((code) => code > 0),
      stdout: '',
      stderr: expect.stringMatching(/\w/),
    });
  });
}

test.skipIf(!CHROMIUM)('`browser` and `type` drive one page, which a timeout or `close` ends', async () => {
  mkdirSync(join(spool.root, 'node_modules'));
  symlinkSync(
    realpathSync(join(CHECKOUT, 'tooling/node_modules/playwright-core')),
    join(spool.root, 'node_modules/playwright-core'),
  );
  const html = '<title>Bill</title><input id="name" oninput="hi.textContent = `Hello ` + value"><h1 id="hi"></h1>';
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const open = `await page.goto('http://127.0.0.1:${server.address().port}'); console.log(await page.title())`;
  expect(await spool.run('browser', open)).toMatchObject({ exitCode: 0, stdout: 'Bill\n', witnesses: true });
  const typed = spool.run('type', `#name\nAda "');`);
  expect((await spool.run('browser', `return page.textContent('#hi')`)).stdout).toBe(`Hello Ada "');\n`);
  expect((await typed).exitCode).toBe(0);
  expect((await spool.run('browser', 'return snapshot()')).stdout).toMatch(/heading "Hello Ada/);
  expect(await spool.run('browser', 'throw new Error("no such button")')).toMatchObject({
    exitCode: 1,
    stderr: 'no such button\n',
  });

  const processes = async () => JSON.parse((await spool.run('status', '')).stdout).background.map(({ pid }) => pid);
  const first = await processes();
  expect(first.length).toBeGreaterThan(1);
  expect(await spool.run('browser', '// timeoutMs=3000\nconsole.log("so far"); for (;;);')).toMatchObject({
    timedOut: true,
    stdout: 'so far\n',
  });
  await until(() => !first.some(isRunning));

  expect((await spool.run('browser', 'return page.url()')).stdout).toBe('about:blank\n');
  const second = await processes();
  await spool.run('close', 'browser');
  await until(() => !second.some(isRunning));
});
