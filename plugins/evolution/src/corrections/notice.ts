// A correction that the user has to give twice becomes a draft rule.
import { join } from 'node:path';
import { Rules } from '@keelson/contracts/rules';
import { type Contribution, type RunContext, textOf } from '@keelson/plugin-kit';
import { privateFolder, readVersioned, writeAtomically } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { type Correction, correctionsIn, fuller, repeats } from './detect.ts';

const VERSION = 1;
const MAX_KEPT = 200;
const NAME_WORDS = 6;

/** `settled`: it has been drafted, and whatever the user did with the draft, it is not drafted again. */
type Heard = Correction & { settled?: boolean };

export async function noticeCorrections(
  prompt: string,
  { project, service }: RunContext,
): Promise<Contribution | undefined> {
  const corrections = correctionsIn(prompt);
  const rules = corrections.length > 0 ? await service(Rules) : undefined;
  if (!rules) return undefined;
  const file = join(privateFolder(project.root, 'state'), 'corrections.json');
  const heard = readVersioned<{ heard: Heard[] }>(file, VERSION)?.heard ?? [];
  const news: Heard[] = [];
  let contribution: Contribution | undefined;
  for (const correction of corrections) {
    const earlier = heard.findLast((other) => repeats(correction, other));
    if (!earlier) news.push(correction);
    if (!earlier || earlier.settled || contribution) continue;
    const { text } = fuller(correction, earlier);
    const name = text.replace(/['’]/g, '').split(' ').slice(0, NAME_WORDS).join(' ');
    const draft = await rules.propose({ name, text, reason: textOf(messages.draftReason()) });
    earlier.settled = true;
    contribution = draft && { notices: [messages.saidTwice({ text, id: draft.id })], records: { drafted: draft.id } };
  }
  writeAtomically(file, JSON.stringify({ v: VERSION, heard: [...heard, ...news].slice(-MAX_KEPT) }));
  return contribution;
}
