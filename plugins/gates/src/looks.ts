// The end of any call, and all that a read or a search needs. It imports little, since most calls come no further.
import type { ActionOf, Contribution } from '@keelson/plugin-kit';
import { remember } from './knowledge.ts';
import type { Gates } from './options.ts';
import { projectPath } from './places.ts';
import { recordsIn, type Updates } from './records.ts';

export function endOfCall({ call, outcome }: ActionOf<'tool.after'>, { run }: Gates): Updates {
  const { interrupted = false, finishing } = recordsIn(run);
  return {
    ...(interrupted !== (outcome === 'interrupted') && { interrupted: !interrupted }),
    ...(finishing === call.id && { finishing: null }),
  };
}

export function afterLook(action: ActionOf<'tool.after'>, context: Gates): Contribution {
  const paths = action.outcome === 'ok' ? action.call.paths : [];
  const read = paths.flatMap((path) => projectPath(context.project.root, path) || []);
  return { records: { ...endOfCall(action, context), ...remember(context, read) } };
}
