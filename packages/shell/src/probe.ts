// Follows a command that may run behind the one in sight: in a script, under an unknown wrapper, or in the folder that a
// failed `cd` leaves. Only its dangers count. Whatever else it changes is found afterwards, in the tree.
import { groundOf } from './glob.ts';
import { emptyAnalysis, type Scope, subshell } from './scope.ts';
import { runTraps } from './walk.ts';

/** The gates judge these programs and these files by rules of their own, whatever is lost. */
const GOVERNED = /^(git|keelson)$/;
const SETTINGS = /[\\/]\.keelson([\\/]|$)|[\\/]\.\w+[\\/](settings(\.local)?|hooks)\.json$/;

/** `source` is the file that the command comes from. */
export function probe(scope: Scope, step: (inner: Scope) => void, source?: string): void {
  const { trace } = scope;
  const { found, seen, traps, probing, cutShort } = trace;
  const inner = emptyAnalysis();
  Object.assign(trace, { found: inner, seen: new Set(), traps: [], probing: probing || source !== undefined });
  step(subshell(scope));
  runTraps(trace);
  Object.assign(trace, { found, seen, traps, probing, cutShort });

  const isNew = ({ program, kind, target }: (typeof found.losses)[number]): boolean =>
    !found.losses.some((loss) => loss.program === program && loss.kind === kind && loss.target === target);
  found.losses.push(...inner.losses.filter(isNew));
  const governed = inner.invocations.filter(({ program }) => GOVERNED.test(program));
  const toSettings = inner.writes.filter(({ path }) => SETTINGS.test(path));
  // What a committed script clears and writes over is its own output, and how it uses git is the project's choice.
  if (governed.length + toSettings.length + inner.copies.length === 0) return;
  if (source !== undefined && groundOf(scope)?.standing(source) === 'committed') return;
  found.invocations.push(...governed);
  found.writes.push(...toSettings);
  found.copies.push(...inner.copies);
}
