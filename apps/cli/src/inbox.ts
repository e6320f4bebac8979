// The server's side of the handover: it answers the prompt and tool hooks of the host that started it.
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@keelson/contracts/kernel';
import { causeOf } from '@keelson/protocol';
import { readText } from '@keelson/workspace';
import { isAlive } from '@keelson/workspace/processes';
import { ANSWERED, END, inboxes, SERVER_FILE, SIGNAL } from './handover.ts';
import { MAX_PAYLOAD_MEGABYTES } from './input.ts';
import { launcherFile, readLauncher } from './launcher.ts';
import type { Loader } from './loader.ts';
import { printError } from './stdio.ts';

interface Request {
  pid: number;
  via: string;
  /** The hook reads its answer from this file, which no longer has a name. */
  file: number;
  /** Undefined when it is too large. */
  payload: string | undefined;
}

const stampOf = (path: string): string => {
  const found = fs.statSync(path, { throwIfNoEntry: false });
  return `${found?.ino} ${found?.mtimeMs}`;
};

/** Whatever goes wrong here, the hooks still answer by themselves. */
function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    printError(`keelson: ${causeOf(error)}`);
  }
}

/** Undefined while the hook is still writing. */
function take(inbox: string, name: string): Request | undefined {
  const [, pid, via = ''] = /^(\d+)\.(\w*)$/.exec(name) ?? [];
  if (!pid) return undefined;
  const file = fs.openSync(join(inbox, name), 'a+');
  const fits = fs.fstatSync(file).size <= MAX_PAYLOAD_MEGABYTES * 1024 * 1024;
  const text = fits ? fs.readFileSync(file, 'utf8') : undefined;
  if (text?.endsWith(END) === false) return void fs.closeSync(file);
  fs.rmSync(join(inbox, name), { force: true });
  return { pid: Number(pid), via, file, payload: text?.slice(0, -1) };
}

export function openInbox(host: Host, loader: Loader): void {
  if (process.platform === 'win32' || readLauncher()?.entry !== loader.entry) return;
  const inbox = join(inboxes(), `${process.ppid}-${host.name}`);
  const [serverFile, own] = [join(inbox, SERVER_FILE), `${process.pid}\n`];
  const version = (): string => [loader.entry, launcherFile()].map(stampOf).join();
  const started = version();
  let queue = Promise.resolve();

  async function answer({ pid, via, file, payload }: Request): Promise<void> {
    // After an update, the hooks start the new Keelson themselves.
    const isCurrent = version() === started;
    const isWanted = isCurrent && payload && isAlive({ pid });
    const ask = async (text: string) => loader.bundle('hook').answerInServer(host, text, via, loader);
    const text = isWanted ? await ask(payload).catch(() => undefined) : undefined;
    attempt(() => {
      fs.writeSync(file, text === undefined ? '\n' : `${ANSWERED}${text}\n`);
      if (isAlive({ pid })) process.kill(pid, SIGNAL);
    });
    fs.closeSync(file);
    attempt(isCurrent ? announce : withdraw);
  }

  /** A hook that waited in vain has taken the file away. */
  const announce = (): void => void (fs.existsSync(serverFile) || fs.writeFileSync(serverFile, own));
  const withdraw = (): void => void (readText(serverFile) === own && fs.rmSync(serverFile));

  process.on(SIGNAL, () =>
    attempt(() => {
      const requests = fs.readdirSync(inbox).flatMap((name) => take(inbox, name) ?? []);
      // One at a time, since a process speaks one language and knows one project's secrets.
      for (const request of requests) queue = queue.then(() => answer(request));
      if (requests.length === 0 && version() === started) announce();
    }),
  );
  process.once('exit', () => attempt(withdraw));
  attempt(() => {
    fs.mkdirSync(inbox, { recursive: true, mode: 0o700 });
    for (const name of fs.readdirSync(inboxes())) {
      if (!isAlive({ pid: Number.parseInt(name, 10) }))
        fs.rmSync(join(inboxes(), name), { recursive: true, force: true });
    }
    fs.writeFileSync(serverFile, own);
  });
}
