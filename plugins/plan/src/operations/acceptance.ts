// An item is done when what it promised is there.

import { type Infer, KeelsonError, type Text, textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { wordsOf } from '../model.ts';
import type { Row } from './board.ts';
import { proofOf } from './desk.ts';
import type { Commanding, witnessInput } from './index.ts';
import { neverMade } from './promised.ts';

/** The evidence that the item is met, if it states anything to meet. Throws when it is not. */
export async function acceptanceOf(
  item: Row,
  given: Infer<typeof witnessInput>,
  context: Commanding,
): Promise<string | undefined> {
  const { id, acceptance } = item;
  const refuse = (why: Text): KeelsonError => new KeelsonError(messages.notDone({ id, why }), 1);
  const own = wordsOf(item.check);
  const file = neverMade(item, context.workspace);
  if (file) throw refuse(messages.neverMade({ file }));
  // Whoever wrote the item's own check has said that it shows the criteria.
  if (own) return (await proofOf({ id, check: own }, [], context, messages.notDone)).evidence;
  if (given.check || given.evidence) return (await proofOf(given, acceptance, context, messages.notDone)).evidence;
  if (acceptance.length > 0) throw refuse(`${textOf(messages.showIt({ id }))}\n- ${acceptance.join('\n- ')}`);
  return undefined;
}
