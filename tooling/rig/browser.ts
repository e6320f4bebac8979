// Real Chromium, for tests that look at a page. They skip without one: `test.skipIf(!CHROMIUM)`.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';

export const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

export interface OpenPage {
  page: Page;
  /** Script errors, dialogs, and requests for anything but the file itself. An offline page leaves this empty. */
  mishaps: string[];
}

/** The browser closes with the test. */
export async function openPage(file: string, options: BrowserContextOptions = {}): Promise<OpenPage> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(file).href;
  const mishaps: string[] = [];
  page.on('pageerror', ({ message }) => mishaps.push(`error: ${message}`));
  page.on('dialog', (dialog) => mishaps.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => request.url() !== url && mishaps.push(`request: ${request.url()}`));
  await page.goto(url);
  return { page, mishaps };
}

/** What axe finds wrong with the page as it is now, one line each. */
export async function accessibilityViolations(page: Page): Promise<string[]> {
  const { default: axe } = await import('axe-core');
  const { violations } = await page.evaluate<import('axe-core').AxeResults>(`${axe.source}; axe.run()`);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
