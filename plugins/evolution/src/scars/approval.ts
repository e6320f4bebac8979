// What a person decides about a scar.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Memory } from '@keelson/contracts/memory';
import { type Context, type Contribution, KeelsonError, textOf } from '@keelson/plugin-kit';
import { isKeelsonError, type Message } from '@keelson/protocol';
import { pathWithin, readText, realPath, writeAtomically } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { approvedScars } from './approved.ts';
import { fileOf, formatScar, type Scar } from './file.ts';
import { type Proposal, proposalsIn, saveProposal } from './proposals.ts';

export type Amendment = Partial<Pick<Scar, 'failurePattern' | 'preventionRule' | 'test' | 'paths'>>;

export interface Decided extends Proposal {
  said: Message[];
}

/** By its id or the start of it. Without one, the only one. */
function oneOf<Item>(items: Item[], idOf: (item: Item) => string, id = ''): Item {
  const exact = items.filter((item) => idOf(item) === id);
  const [found, other] = exact.length > 0 ? exact : items.filter((item) => idOf(item).startsWith(id));
  if (found && !other) return found;
  throw new KeelsonError(
    items.length > 0 ? messages.whichScar({ known: items.map(idOf).join(', ') }) : messages.noSuchScar(),
  );
}

export function waitingIn(root: string): Proposal[] {
  const approved = approvedScars(root).map(({ id }) => id);
  return proposalsIn(root).filter(({ status, scar }) => status === 'proposed' && !approved.includes(scar.id));
}

const waitingNamed = (root: string, id?: string): Proposal => oneOf(waitingIn(root), ({ scar }) => scar.id, id);

function inProject(root: string, file: string): string {
  const path = realPath(join(root, file));
  if (!pathWithin(realPath(root), path)) throw new KeelsonError(messages.linkedFolder({ file }));
  return path;
}

function addLesson(path: string, { id, preventionRule }: Scar): boolean {
  const text = readText(path);
  if (text === undefined) return false;
  const heading = `## ${textOf(messages.lessonsHeading())}`;
  const isLast = text.match(/^## .*/gm)?.at(-1) === heading;
  const lines = [...(isLast ? [] : ['', heading, '']), `- ${preventionRule} (${id})`, ''];
  writeAtomically(path, [text.trimEnd(), ...lines].join(text.includes('\r\n') ? '\r\n' : '\n'));
  return true;
}

export async function approve({ project, service }: Context, id?: string, amendment: Amendment = {}): Promise<Decided> {
  const { root } = project;
  const waiting = waitingNamed(root, id);
  const scar = { ...waiting.scar, ...amendment };
  const { agentFile } = waiting;
  const [file, definition] = [fileOf(scar.id), agentFile && inProject(root, agentFile)];
  writeAtomically(inProject(root, file), formatScar(scar));
  const proposal: Proposal = { ...waiting, scar, status: 'approved' };
  saveProposal(root, proposal);
  const said = [scar.test ? messages.approvedWithTest({ file, test: scar.test }) : messages.approved({ file })];
  if (agentFile && definition && addLesson(definition, scar)) said.push(messages.alsoInAgent({ file: agentFile }));
  // The lesson was kept as a memory meanwhile, and the agent would now hear it twice.
  await (await service(Memory))?.forget(waiting.scar.preventionRule);
  return { ...proposal, said };
}

export function reject(root: string, id?: string): Decided {
  const proposal: Proposal = { ...waitingNamed(root, id), status: 'rejected' };
  saveProposal(root, proposal);
  return { ...proposal, said: [messages.rejected({ id: proposal.scar.id })] };
}

export function retire(root: string, id: string): Decided {
  const scar = oneOf(approvedScars(root), (each) => each.id, id);
  const proposal: Proposal = { scar, status: 'rejected' };
  // The proposal keeps the scar's words, in case the file was never committed.
  saveProposal(root, proposal);
  rmSync(join(root, fileOf(scar.id)));
  return { ...proposal, said: [messages.retired({ id: scar.id, file: fileOf(scar.id) })] };
}

/** The same words as the command, typed as a prompt. */
export async function decideInPrompt(context: Context, verb: string, id?: string): Promise<Contribution> {
  const telling = (outcome: string): Contribution => ({
    notices: [outcome],
    context: [messages.doneInPrompt({ outcome })],
  });
  try {
    const { scar, status, said } = verb === 'approve' ? await approve(context, id) : reject(context.project.root, id);
    return { ...telling(said.map(textOf).join(' ')), records: status === 'approved' ? { approved: scar.id } : {} };
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    return telling(textOf(error.text));
  }
}
