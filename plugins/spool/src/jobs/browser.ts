// One browser for the spool, kept between jobs. It lives in a process of its own, which a timeout can end.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { KeelsonError } from '@keelson/plugin-kit';
import type { Identity } from '@keelson/workspace/processes';
import { orNothing, WINDOWS } from '@keelson/workspace/processes';
import { findProgram } from '@keelson/workspace/programs';
import { messages } from '../messages.ts';
import { endFamily } from '../system/processes.ts';
import { searchPath } from '../system/programs.ts';
import type { Request } from './browser.worker.ts';
import { environmentOf, type Job, JobError, type Outcome, type Spool } from './job.ts';

const PACKAGES = ['playwright-core', 'playwright', '@playwright/test'];
const CHROMIUMS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'msedge',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const CLOSE_MS = 2_000;

function launchOf({ context: { project, options, env } }: Spool): Request['launch'] {
  const places = [join(project.root, 'package.json'), join(project.home, 'package.json'), import.meta.url];
  const [playwright] = places.flatMap((place) =>
    PACKAGES.flatMap((name) => orNothing(() => createRequire(place).resolve(name)) ?? []),
  );
  if (!playwright) throw new JobError('no_toolchain', messages.noPlaywright({ home: project.home }));
  const { path, headless = true, sandbox = process.getuid?.() !== 0 } = options.browser ?? {};
  const names = path ? [resolve(project.root, path), path] : CHROMIUMS;
  const [executablePath] = names.flatMap((name) => findProgram(name, searchPath(project.root, env)) ?? []);
  if (!executablePath)
    throw new JobError('no_toolchain', path ? messages.notChromium({ path }) : messages.noChromium());
  return { playwright, executablePath, headless, chromiumSandbox: sandbox };
}

export class Browser {
  #driver?: { child: ChildProcess; leader: Identity };

  get isOpen(): boolean {
    return this.#driver?.child.connected ?? false;
  }

  async drive(task: Request['task'], job: Job, spool: Spool): Promise<Outcome> {
    job.signal.throwIfAborted();
    const launch = launchOf(spool);
    const { child, leader } = this.isOpen && this.#driver ? this.#driver : this.#start(spool);
    const settled = new AbortController();
    const signal = AbortSignal.any([settled.signal, job.signal]);
    child.send({ task, launch, out: job.out, err: job.err } satisfies Request);
    try {
      const gone = once(child, 'exit', { signal }).then(() =>
        Promise.reject(new KeelsonError(messages.browserGone(), 1)),
      );
      const [passed] = await Promise.race([once(child, 'message', { signal }), gone]);
      return { exitCode: passed ? 0 : 1, witnesses: passed === true };
    } catch (error) {
      // The script may be in a loop that nothing else would end.
      endFamily(leader);
      this.#driver = undefined;
      throw error;
    } finally {
      settled.abort();
    }
  }

  /** Gives Playwright a moment to remove the browser's profile. */
  async close(): Promise<void> {
    const driver = this.isOpen ? this.#driver : undefined;
    this.#driver = undefined;
    if (!driver) return;
    driver.child.disconnect();
    await Promise.race([once(driver.child, 'exit'), setTimeout(CLOSE_MS)]);
    endFamily(driver.leader);
  }

  #start(spool: Spool): { child: ChildProcess; leader: Identity } {
    const child = fork(fileURLToPath(new URL('./browser.worker.cjs', import.meta.url)), {
      cwd: spool.context.project.root,
      env: environmentOf(spool),
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      detached: !WINDOWS,
    });
    if (child.pid === undefined) throw new JobError('no_toolchain', messages.browserGone());
    this.#driver = { child, leader: spool.families.add('browser', child.pid) };
    return this.#driver;
  }
}
