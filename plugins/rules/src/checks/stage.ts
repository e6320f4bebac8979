import type { Contribution } from '@keelson/plugin-kit';
import { catalogueOf } from '../library/catalogue.ts';
import { LIBRARY } from '../library/places.ts';
import type { InRun } from '../options.ts';

/** Most projects have no check, and load nothing more. */
export async function reviewStage(context: InRun): Promise<Contribution | undefined> {
  const changes = context.run.changes();
  if (changes.length === 0) return undefined;
  const { resources, warnings } = catalogueOf(context);
  const rules = resources.filter(({ kind, check }) => kind === 'rule' && check);
  const altersLibrary = changes.some(({ path, from = path }) => from.startsWith(LIBRARY));
  const reviewed =
    rules.length > 0 || altersLibrary
      ? await (await import('./review.ts')).reviewRules(rules, changes, context)
      : undefined;
  // What could not be read may have held a check.
  const unread = warnings.map((message) => ({ code: 'rules_unread', severity: 'low' as const, message }));
  return { ...reviewed, findings: [...(reviewed?.findings ?? []), ...unread] };
}
