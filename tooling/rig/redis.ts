// A real Redis of the test's own, on loopback and a free port.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { scratchFolder } from './scratch.ts';

/** Tests that need it skip visibly: `test.skipIf(!hasRedis)`. */
export const hasRedis = process.platform !== 'win32' && spawnSync('redis-server', ['--version']).status === 0;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** It keeps nothing on disk unless `settings` say so. `stop` is a kill, and `start` brings it back on the same port. */
export async function startRedis(settings: (port: number) => string[] = () => []) {
  const port = await freePort();
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
    '--dir',
    scratchFolder(),
    ...settings(port),
  ];
  let stop = async (): Promise<void> => {};
  const start = async (): Promise<void> => {
    const server = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(server, 'close');
    stop = async () => void (server.kill('SIGKILL') && (await closed));
    let said = '';
    await new Promise((resolve, reject) => {
      server.stdout.on('data', (data) => {
        said += data;
        if (said.includes('Ready to accept')) resolve(said);
      });
      closed.then(() => reject(new Error(said)), reject);
    });
  };
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, stop: () => stop() };
}
