// Asks Codex itself which hooks it would run. Trust is a hash that only it can compute.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { type Fields, fieldsOf, itemsOf, parsedFields } from '@keelson/plugin-kit/host';
import { launchOf, programOnPath, type Site } from '@keelson/plugin-kit/install';

const TIME_LIMIT_MS = 30_000;
const OFFLINE = ['features.plugins=false', 'analytics.enabled=false'].flatMap((setting) => ['-c', setting]);

/** `hooks`, `warnings` and `errors` for the project. Undefined when Codex is absent or does not answer. */
export async function listHooks({ project, env }: Site): Promise<Fields | undefined> {
  const program = programOnPath('codex', env);
  if (!program) return undefined;
  const { file, shell } = launchOf(program);
  const server = spawn(file, [...OFFLINE, 'app-server'], {
    cwd: project.root,
    env,
    shell,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: TIME_LIMIT_MS,
  });
  const ended = new Promise((done) => server.on('error', done).on('exit', done));
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  server.stdin.on('error', () => {});
  let listing: Fields | undefined;
  createInterface({ input: server.stdout }).on('line', (line) => {
    const { id, result } = parsedFields(line);
    if (id === 1) {
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [project.root] } });
    } else if (id === 2) {
      [listing] = itemsOf(fieldsOf(result).data);
      server.stdin.end();
    }
  });
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'keelson', version: '1' } } });
  await ended;
  return listing;
}
