// Holds the browser, and runs each job's script against its page.
import { appendFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { format } from 'node:util';

export interface Request {
  task: { script: string } | { selector: string; text: string };
  launch: { playwright: string; executablePath: string; headless: boolean; chromiumSandbox: boolean };
  out: string;
  err: string;
}

// Playwright is the project's to install, so only what is used of it is declared here.
interface Page {
  isClosed(): boolean;
  context(): unknown;
  on(event: 'pageerror', listener: (error: Error) => void): void;
  locator(selector: string): { pressSequentially(text: string): Promise<void>; ariaSnapshot(): Promise<string> };
}
interface Browser {
  isConnected(): boolean;
  newContext(): Promise<{ newPage(): Promise<Page> }>;
  close(): Promise<void>;
}

const load = createRequire(join(process.cwd(), 'package.json'));
const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

let browser: Browser | undefined;
let page: Page | undefined;
let complain = (_: unknown): void => {};

const writerTo =
  (file: string) =>
  (...values: unknown[]): void =>
    appendFileSync(file, `${format(...values)}\n`);

async function openPage({ playwright, ...options }: Request['launch']): Promise<Page> {
  if (page && !page.isClosed()) return page;
  if (!browser?.isConnected()) browser = (await load(playwright).chromium.launch(options)) as Browser;
  page = await (await browser.newContext()).newPage();
  page.on('pageerror', (error) => complain(`pageerror: ${error.message}`));
  return page;
}

async function perform({ task, launch, out, err }: Request): Promise<void> {
  const [log, error] = [writerTo(out), writerTo(err)];
  complain = error;
  const page = await openPage(launch);
  if ('selector' in task) return page.locator(task.selector).pressSequentially(task.text);
  const scope = {
    page,
    browser,
    context: page.context(),
    snapshot: () => page.locator('body').ariaSnapshot(),
    console: { log, info: log, debug: log, warn: error, error },
    require: load,
  };
  // In a block, so that a script may declare its own `page`.
  const value = await AsyncFunction(...Object.keys(scope), `{${task.script}\n}`)(...Object.values(scope));
  if (value !== undefined) log(typeof value === 'string' ? value : JSON.stringify(value, null, 2));
}

process.on('message', (request: Request) =>
  perform(request).then(
    () => process.send?.(true),
    (error) => {
      complain(error instanceof Error ? error.message : error);
      process.send?.(false);
    },
  ),
);
process.on('unhandledRejection', (error) => complain(error));
process.on('disconnect', () => void Promise.resolve(browser?.close()).finally(() => process.exit()));
