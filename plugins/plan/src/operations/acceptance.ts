// An item is done when what it promised is there.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Infer, KeelsonError, type Text, textOf } from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { wordsOf } from '../model.ts';
import type { Row } from './board.ts';
import { proofOf } from './desk.ts';
import type { Commanding, witnessInput } from './index.ts';

const PATH = /(?<![\w@./:-])(?:[\w@.-]+\/)+[\w-]+(?:\.[a-z]\w*)+/gi;

/** A file that the work deleted is in git's history, and one that it never made is not. */
function neverMade(paths: string[], { project: { root }, workspace }: Commanding): string | undefined {
  return paths.find((given) => {
    const path = pathWithin(root, given.replaceAll('\\', '/'));
    if (!path || /[*?{]/.test(path) || existsSync(resolve(root, path))) return false;
    const log = ['log', '-1', '--format=%h', '--', `:(literal)${path}`];
    return !!workspace.repository && workspace.git(log, { accept: [0, 128] }).length === 0;
  });
}

/** The evidence that the item is met, if it states anything to meet. Throws when it is not. */
export async function acceptanceOf(
  item: Row,
  given: Infer<typeof witnessInput>,
  context: Commanding,
): Promise<string | undefined> {
  const { id, files, acceptance } = item;
  const refuse = (why: Text): KeelsonError => new KeelsonError(messages.notDone({ id, why }), 1);
  const own = wordsOf(item.check);
  // A path in a criterion may be a program's output, which a check that passes speaks for.
  const named = own || given.check ? [] : acceptance.flatMap((text) => text.match(PATH) ?? []);
  const file = neverMade([...files, ...named], context);
  if (file) throw refuse(messages.neverMade({ file }));
  // Whoever wrote the item's own check has said that it shows the criteria.
  if (own) return (await proofOf({ id, check: own }, [], context, messages.notDone)).evidence;
  if (given.check || given.evidence) return (await proofOf(given, acceptance, context, messages.notDone)).evidence;
  if (acceptance.length > 0) throw refuse(`${textOf(messages.showIt({ id }))}\n- ${acceptance.join('\n- ')}`);
  return undefined;
}
