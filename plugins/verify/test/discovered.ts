// Discovery on a scratch project, on a machine where the usual tools are installed. None of them is ever run.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, scratchFolder } from '#rig/scratch.ts';
import { checksOf as inSite } from '../src/discover/discover.ts';

const INSTALLED =
  'npm npx pnpm yarn node make just go gofmt cargo cargo-fmt cargo-clippy mvn gradle python3 ruff mypy black jest vitest eslint prettier tsc golangci-lint turbo';
const PATH = scratchFolder(Object.fromEntries(INSTALLED.split(' ').map((name) => [name, ''])));
for (const name of INSTALLED.split(' ')) chmodSync(join(PATH, name), 0o755);

export const checksOf = (files: Files, changed: string[] = []) =>
  inSite({ root: scratchFolder(files), files: Object.keys(files), changed, env: { PATH, HOME: PATH } });

/** One line for each check: its kind, its command, and why it cannot run. */
export const listed = (files: Files, changed?: string[]): string[] =>
  checksOf(files, changed).map(
    ({ kind, command, cannotRun }) => `${kind}: ${command}${cannotRun ? ` # ${cannotRun}` : ''}`,
  );

export const scripts = (all: Record<string, string>, more = {}): Files => ({
  'package.json': JSON.stringify({ scripts: all, ...more }),
});
