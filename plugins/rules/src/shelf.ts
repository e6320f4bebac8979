// What a person does with drafts and trust, from a terminal or in a prompt.
import { type Contribution, type Project, textOf } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { checkOf } from './checks/definition.ts';
import { type Acceptance, accept, acceptedWords } from './drafts/accept.ts';
import { type Draft, draftNamed, draftsIn, type FileChange, removeDraft } from './drafts/store.ts';
import { libraryOf } from './library/catalogue.ts';
import { kindAt } from './library/resource.ts';
import { messages } from './messages.ts';
import type { Setting } from './options.ts';
import { sentLine } from './present.ts';
import { sync } from './team/sync.ts';
import { trustCommands } from './team/trust.ts';

export type ListedDraft = Omit<Draft, 'files'> & { diff: string };

const diffOf = ({ path, before, after }: FileChange): string =>
  createTwoFilesPatch(path, path, before ?? '', after ?? '', undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });

export const listDrafts = (project: Project): { drafts: ListedDraft[] } => ({
  drafts: draftsIn(project).map(({ files, ...draft }) => ({ ...draft, diff: files.map(diffOf).join('') })),
});

export function acceptAndSend(acceptance: Acceptance, setting: Setting) {
  const accepted = accept(acceptance, setting);
  const sent = accepted.library === 'team' ? sync(setting).outgoing.filter(({ status }) => status !== 'waiting') : [];
  const isWorkflow = accepted.files.some((path) => kindAt(path) === 'workflow');
  const lines = [
    textOf(acceptedWords(accepted)),
    ...sent.map(sentLine),
    ...(isWorkflow ? [textOf(messages.initAgain())] : []),
  ];
  return { ...accepted, outgoing: sent, summary: lines.join('\n') };
}

export function discard(id: string | undefined, project: Project): { id: string } {
  const draft = draftNamed(project, id);
  removeDraft(project, draft);
  return { id: draft.id };
}

export function trustTeam(setting: Setting): { commands: string[] } {
  const team = libraryOf(setting).filter(({ source }) => source === 'team');
  const commands = team.flatMap((rule) => checkOf(rule)?.command ?? []);
  trustCommands(setting, commands);
  return { commands };
}

/** The same words as the command. A hook has no network, so a change for the team waits for the next sync. */
export function inPrompt(verb: string, id: string | undefined, setting: Setting): Contribution {
  try {
    const accepted = verb === 'accept' ? accept({ id }, setting) : undefined;
    const said = accepted ? acceptedWords(accepted) : messages.discarded(discard(id, setting.project));
    const notices = accepted?.library === 'team' ? [said, messages.syncToSend()] : [said];
    return { notices, context: [messages.doneInPrompt({ outcome: said })] };
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    return { notices: [error.text], context: [messages.doneInPrompt({ outcome: error.message })] };
  }
}
