import { isAbsolute } from 'node:path';
import { type Objection, type Project, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import type { Loss } from '@keelson/shell';
import { pathWithin } from '@keelson/workspace';
import { messages } from '../messages.ts';

const LOSSES: Record<string, (values: { target: string }) => Message> = {
  files: messages.lossFiles,
  uncommitted: messages.lossUncommitted,
  history: messages.lossHistory,
  remote: messages.lossRemote,
  data: messages.lossData,
  infrastructure: messages.lossInfrastructure,
  disk: messages.lossDisk,
  processes: messages.lossProcesses,
  hooks: messages.lossHooks,
  'unknown-target': messages.lossUnknownTarget,
};

/** What cannot be brought back goes to the user. */
export function askAbout(all: Loss[], { root }: Project): Objection | undefined {
  if (all.length === 0) return undefined;
  const losses = all.slice(0, 3).map(({ program, kind, target: given = '' }) => {
    const target =
      (isAbsolute(given) ? (pathWithin(root, given) ?? given) : given).slice(0, 200) || textOf(messages.theProject());
    return { program, target, loss: textOf(LOSSES[kind]?.({ target }) ?? messages.lossOther({ kind })) };
  });
  const said = losses.map((loss) => messages.loses(loss));
  return {
    code: 'destructive',
    verdict: 'ask',
    subject: losses[0] && `${losses[0].program} ${losses[0].target}`,
    message: said.length === 1 && said[0] ? said[0] : [...new Set(said.map(textOf))].join(' '),
    repairAction: messages.askTheUser(),
    repairOwner: 'user',
  };
}
