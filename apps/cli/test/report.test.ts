import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { accessibilityViolations, CHROMIUM, openPage } from '#rig/browser.ts';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, write } from '#rig/scratch.ts';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';
const TOKEN = `ghp_${'a1'.repeat(18)}`;
const ODD_PATH = process.platform === 'win32' ? "src/b&'x'.js" : 'src/<b onclick="x">.js';
const out = scratchFolder();
let [root, report] = [];

/** A planned run in which one check fails, printing markup and a secret. */
beforeAll(() => {
  root = exampleRepo({ 'noisy.cjs': `console.log('Error: ${MARKUP} ' + 'ghp_' + 'a1'.repeat(18)); process.exit(1);` });
  keelson(root, ['graph', 'build']);
  const agent = hookSession(root);
  agent.prompt(`Fix the shares\n${MARKUP} ${TOKEN}`);
  const criteria = [
    { text: 'The shares add up', check: 'node --test' },
    { text: MARKUP, check: 'node noisy.cjs' },
    { text: 'It reads well' },
  ];
  const files = ['src/split.js', ODD_PATH].map((path) => ({ path, why: MARKUP }));
  agent.run(['plan'], JSON.stringify({ outcome: `Fair shares ${MARKUP}`, criteria, files }));
  agent.write('src/split.js');
  agent.read('src/split.js');
  agent.write('src/split.js', `// @ts-ignore\n${FIXED_SPLIT}`);
  agent.write(ODD_PATH, `// ${MARKUP} \u202e\nexport const url = 'https://me:hunter2x@example.invalid';\n`);
  agent.run(['finish']);
  agent.run(['finish', '--blocked', 'The check is too noisy']);
  report = keelson(root, ['report', '--html', join(out, 'run.html'), '--json']).json;
});

test('the report has the verdict, the evidence and the diff, and no secret in any form', () => {
  expect(report).toMatchObject({
    verdict: 'blocked',
    logIntact: true,
    criteria: [{ status: 'met' }, { status: 'unmet' }, { status: 'unbound' }],
  });
  expect(report.files.map(({ path }) => path).sort()).toEqual([ODD_PATH, 'src/split.js']);
  expect(report.stops).toContainEqual(expect.objectContaining({ code: 'unread' }));
  for (const text of [JSON.stringify(report), read(out, 'run.html')]) expect(text).not.toMatch(/ghp_a1|hunter2x/);
  expect(report.markdown).toMatch(/^### ✗ Blocked: Fair shares &lt;img/);
  expect(report.markdown.replace(/```[\s\S]*?```|`.*?`/g, '')).not.toMatch(/<(img|script|b )/);
});

test("it shows the run's own change after the files have moved on, and hooks count in stats", () => {
  write(root, { 'src/split.js': 'later' });
  expect(keelson(root, ['report', '--json']).json.files).toEqual(report.files);
  const { hooks, checkMs } = keelson(root, ['stats', '--json']).json.cost;
  expect([hooks.calls, hooks.medianMs > 0, checkMs > 0]).toEqual([8, true, true]);
  expect(keelson(root, ['report', '--html', 'package.json/x']).stderr).toContain('package.json/x cannot be written');
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  test('markup stays text, and the keyboard leads from a finding to its line', async () => {
    const { page, mishaps } = await openPage(join(out, 'run.html'));
    expect(await page.locator('h1').innerText()).toMatch(/Blocked\s+Fair shares <img/);
    expect(await page.locator('img, script, [onclick]').count()).toBe(0);
    expect(await page.locator('#proof pre').innerText()).toContain(MARKUP);
    expect(await page.locator('#changes').innerText()).toContain('\\u202e');
    expect(await page.locator('#reach').innerText()).toContain('split.test.js');
    const link = page.locator('#findings a', { hasText: 'src/split.js:1' });
    for (let presses = 0; presses < 30 && (await link.and(page.locator(':focus')).count()) === 0; presses++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await page.locator('.line:has(+ :target)').innerText()).toContain('@ts-ignore');
    expect(mishaps).toEqual([]);
  });

  test.for([
    ['light', 1280, 'en'],
    ['dark', 360, 'ja'],
  ])('%s at %i pixels, in %s, has no axe violation and no sideways scroll', async ([colorScheme, width, language]) => {
    const file = join(out, `${language}.html`);
    keelson(root, ['report', '--html', file, '--lang', language]);
    const { page } = await openPage(file, { colorScheme, viewport: { width, height: 800 } });
    expect(await page.evaluate('[document.documentElement.lang, document.documentElement.scrollWidth]')).toEqual([
      language,
      width,
    ]);
    expect(await accessibilityViolations(page)).toEqual([]);
  });
});
