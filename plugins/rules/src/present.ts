// Output for a reader.
import { textOf } from '@keelson/plugin-kit';
import { columns, indent, paint } from '@keelson/plugin-kit/text';
import { messages } from './messages.ts';
import type { discover } from './protocol/reading.ts';
import type { ListedDraft } from './shelf.ts';
import type { Stats } from './stats.ts';
import type { Sent, Synced } from './team/sync.ts';

export function listLines({ items, warnings = [] }: ReturnType<typeof discover>): string {
  const rows = columns(
    items.map(({ id, description, paths }) => [
      id,
      paths ? `${description} ${paint('dim', `(${paths.join(', ')})`)}` : description,
    ]),
  );
  return [...(rows.length > 0 ? rows : [textOf(messages.nothingFound())]), ...warnings].join('\n');
}

export function draftLines({ drafts }: { drafts: ListedDraft[] }): string {
  const shown = drafts.map(({ id, description, diff }) =>
    [paint('bold', id), description, indent(diff.trimEnd(), 2), textOf(messages.acceptOrDiscard({ id }))]
      .filter(Boolean)
      .join('\n'),
  );
  return shown.join('\n\n') || textOf(messages.noDrafts());
}

export const sentLine = ({ status, cause, ...about }: Sent): string =>
  textOf(cause ? messages.pushFailed({ ...about, cause }) : messages[status](about));

export function syncLines({ online, cause = '', resources, changed, outgoing }: Synced): string {
  const head = online
    ? messages.synced({ resources, changed: changed.length })
    : messages.offline({ cause, resources });
  const commands = changed.some((path) => /^workflows?\//i.test(path)) ? [textOf(messages.initAgain())] : [];
  return [textOf(head), ...changed.map((path) => `  ${path}`), ...outgoing.map(sentLine), ...commands].join('\n');
}

const DEATHS = {
  no_files: messages.deadNoFiles,
  never_loaded: messages.deadNeverLoaded,
  never_referred: messages.deadNeverReferred,
};

export function statsLines({ rules, sessions, costly }: Stats): string {
  if (rules.length === 0) return textOf(messages.nothingFound());
  const fields = ['id', 'loaded', 'referred', 'violated', 'signalRatio', 'tokens', 'tokensSent'] as const;
  const remarks = [
    ...rules.flatMap(({ id, dead }) => (dead ? DEATHS[dead]({ id, sessions }) : [])),
    ...costly
      .flatMap((id) => rules.filter((rule) => rule.id === id))
      .map(({ id, tokens, tokensSent }) => messages.costly({ id, tokens, tokensSent })),
  ];
  return [
    ...columns([[...fields], ...rules.map((rule) => fields.map((field) => String(rule[field])))]),
    '',
    ...remarks.map(textOf),
  ]
    .join('\n')
    .trimEnd();
}
