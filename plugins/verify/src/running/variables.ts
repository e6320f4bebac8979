// The environment's variables, as far as a check's result may turn on them.
import type { Workspace } from '@keelson/plugin-kit';
import { filesMentioning, sha256 } from '@keelson/workspace';

/** By name. A digest is short, so that it gives away nothing of a secret. */
export type Variables = Record<string, string>;

/** Shells and hosts change these from one command to the next. */
const BOOKKEEPING = /^(?:_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|TMPDIR|\w*_PROXY|(?:KEELSON|CLAUDE|CODEX|CURSOR)\w*)$/i;
/** Runtimes and runners read these by themselves. */
const OF_RUNTIMES = /^(?:PATH|TZ|LANG|LC_\w+|VIRTUAL_ENV|(?:NODE|PYTHON|PYTEST|GO|CGO|CARGO|RUST|JAVA)\w*)$/i;

export const variablesIn = (env: NodeJS.ProcessEnv): Variables =>
  Object.fromEntries(
    Object.entries(env).flatMap(([name, value = '']) =>
      BOOKKEEPING.test(name) ? [] : [[name, sha256(value).slice(0, 6)]],
    ),
  );

/** Whether a variable differs that a runtime reads, or that `commands` or a file of the project names. */
export function mayMatter(then: Variables, now: Variables, commands: string, workspace: Workspace): boolean {
  const changed = Object.keys({ ...then, ...now }).filter((name) => then[name] !== now[name]);
  return (
    changed.some((name) => OF_RUNTIMES.test(name) || commands.includes(name)) ||
    filesMentioning(workspace, changed).length > 0
  );
}
