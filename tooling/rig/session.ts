// What driving any real host has in common: its process.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

export { type Session, sessionOf } from '../../packages/host-kit/src/index.ts';

/** The test's scratch home, and nothing of this machine's own set-up. */
export function hostEnv(env: Record<string, string>): NodeJS.ProcessEnv {
  const { HOME, TMPDIR, GIT_CONFIG_NOSYSTEM } = process.env;
  const PATH = [dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(':');
  // Some hosts run commands in a login shell, whose system profile may reset the PATH.
  writeFileSync(join(HOME ?? '', '.profile'), `PATH='${PATH}':$PATH\n`);
  return { HOME, TMPDIR, GIT_CONFIG_NOSYSTEM, PATH, ...env };
}

export async function runHost([program = '', ...args]: string[], cwd: string, env: Record<string, string>) {
  const child = spawn(program, args, { cwd, env: hostEnv(env), stdio: ['ignore', 'pipe', 'pipe'], timeout: 300_000 });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  await new Promise((closed) => child.on('close', closed));
  return output;
}

// biome-ignore lint/suspicious/noExplicitAny: each host has its own protocol, and a test fails if it changes
export type Line = Record<string, any>;

/** Talks JSON Lines with a host, as its own interface would. `hear` returns true at the last line that it wants. */
export async function converse(
  [program = '', ...args]: string[],
  cwd: string,
  env: Record<string, string>,
  opening: Line,
  hear: (line: Line, say: (line: Line) => void) => unknown,
): Promise<string> {
  const child = spawn(program, args, { cwd, env: hostEnv(env), stdio: ['pipe', 'pipe', 'ignore'], timeout: 300_000 });
  const closed = new Promise((done) => child.on('close', done));
  const say = (line: Line): void => void child.stdin.write(`${JSON.stringify(line)}\n`);
  let output = '';
  say(opening);
  for await (const line of createInterface({ input: child.stdout })) {
    output += `${line}\n`;
    if (hear(JSON.parse(line), say) === true) child.stdin.end();
  }
  await closed;
  return output;
}

/** Stands for the user at a dialog: it sees a question's labels, and gives the answer. */
export type Chooser = (labels: string[]) => string;
export const labelsOf = ({ options }: Line): string[] => options.map(({ label }: Line) => label);
