import type { ActionOf, Contribution } from '@keelson/plugin-kit';
import { journalIgnored } from './journal.ts';
import { remember } from './knowledge.ts';
import type { Gates } from './options.ts';
import { projectPath } from './places.ts';
import { recordsIn, type Updates } from './records.ts';
import { hookedSettings } from './rules/own-files.ts';
import { waiverInPrompt } from './waive.ts';

/** A prompt ends whatever the last turn left running, and starts the count of files again. */
export function beginTurn({ text, shown = [] }: ActionOf<'prompt'>, context: Gates): Contribution {
  journalIgnored(context);
  const { repeated } = recordsIn(context.run);
  const read = shown.flatMap((path) => projectPath(context.project.root, path) || []);
  const records: Updates = {
    ...remember(context, read),
    pending: null,
    head: context.workspace.head ?? null,
    authored: null,
    interrupted: null,
    finishing: null,
    hooked: hookedSettings(context.project),
  };
  // The user may have repaired what was failing, outside the tree.
  if (repeated) records.repeated = { ...repeated, tree: null };
  return { records, touched: context.run.state.touched ? undefined : [], ...waiverInPrompt(text, context) };
}
