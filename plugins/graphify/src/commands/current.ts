// Every command but `check` first brings the graph up to date, so no answer comes from a stale file.
import {
  type Context,
  EXIT,
  type GraphLanguage,
  GraphLanguages,
  KeelsonError,
  type OperationContext,
  textOf,
} from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { SOURCE_KEYS } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { type Current, type How, withCurrent } from '../update/update.ts';

export const addedLanguages = async ({ services }: Context): Promise<GraphLanguage[]> =>
  (await services(GraphLanguages)).flat();

export async function current<Result>(
  context: OperationContext,
  use: (current: Current) => Result | Promise<Result>,
  how: How = {},
): Promise<Result> {
  const { workspace, signal, progress } = context;
  const limits: How = {
    added: await addedLanguages(context),
    shouldStop: () => signal.aborted,
    progress: (done, total) => progress(textOf(messages.reading({ done, total }))),
  };
  return withCurrent(workspace, { ...limits, ...how }, (found) => {
    if (!found) throw new KeelsonError(messages.interrupted(), EXIT.notVerified);
    return use(found);
  });
}

/** A path as people type it: absolute, with `./`, or with backslashes. A symbol's name passes through. */
export const asId = (name: string, { workspace }: Context): string =>
  pathWithin(workspace.root, name.trim().replaceAll('\\', '/')) || name;

const WARNINGS_SHOWN = 5;

/** Why edges may be missing. A broken manifest among a test's fixtures is there on purpose. */
export function warningsOf({ sources }: Store): string[] {
  const files = sources.holders(SOURCE_KEYS.hasProblem).filter((file) => sources.brief(file)?.[1] !== 'test');
  return files.slice(0, WARNINGS_SHOWN).map((file) => {
    const { kind, cause = '' } = sources.get(file)?.problem ?? {};
    return textOf(kind === 'setting' ? messages.badSetting({ cause }) : messages.notParsed({ file, cause }));
  });
}
