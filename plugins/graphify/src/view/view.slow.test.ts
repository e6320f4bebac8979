import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accessibilityViolations, CHROMIUM, openPage } from '#rig/browser.ts';
import { scratchFolder } from '#rig/scratch.ts';
import { storeOf } from '../link/link.cases.ts';
import { pageOf } from './page.ts';

const MARKUP = '</script><img src=x onerror=alert(1)>';

test.skipIf(!CHROMIUM)(
  'the map is offline, searchable and accessible, and shows names as text',
  { timeout: 120_000 },
  async () => {
    const store = await storeOf({
      'src/tax.ts': 'export function applyRate() {}',
      'src/cart.ts': "import { applyRate } from './tax'",
      [`docs/${MARKUP}.md`]: `# ${MARKUP}\n[tax](/src/tax.ts)`,
    });
    const { page, mishaps } = await openPage(join(scratchFolder({ 'map.html': pageOf(MARKUP, store) }), 'map.html'));
    const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    const whole = await picture();
    expect(await page.locator('h1').textContent()).toBe(`Code map of ${MARKUP}`);
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByRole('searchbox').fill('applyr');
    await page.keyboard.press('Enter');
    expect(await page.locator('h2').allTextContents()).toEqual(['src/tax.ts', 'Used by (2)', 'Symbols (1)']);
    expect(await page.locator('#lists').textContent()).toContain(MARKUP);
    expect(await picture()).not.toBe(whole);

    await page.getByRole('button', { name: 'Whole map' }).click();
    await page.locator('canvas').click({ position: { x: 100, y: 200 } });
    expect(await page.locator('h2').first().textContent()).toMatch(/^src\/\w+\.ts$/);
    expect(mishaps).toEqual([]);
  },
);
