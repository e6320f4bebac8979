// The user has said to change nothing.
import { ChangeHoldPacket } from '@keelson/contracts/intake';
import { defineMessages, type Objection, type ToolCall } from '@keelson/plugin-kit';
import type { Gates } from '../options.ts';
import { projectPath } from '../places.ts';
import type { Reach } from '../reach.ts';

const messages = defineMessages('gates.handsOff', {
  held: 'Nothing may be changed or deleted, because the user said "{words}".',
  repair:
    'Tell the user what you would change, and wait. If they have asked for a change since, run `keelson intent --go "<their words>"`.',
});

/** Temporary files, and what a build or a test run leaves in ignored folders, change nothing that the user has. */
function changesProject({ targets, shell }: Reach, { project, workspace }: Gates): boolean {
  if (shell && (shell.losses.length > 0 || shell.syncs)) return true;
  const written = targets.flatMap(({ path, how }) => {
    const inProject = projectPath(project.root, path);
    return inProject === undefined ? [] : { path: inProject || '.', how };
  });
  if (written.some(({ how }) => how !== 'generate' && how !== 'create')) return true;
  const paths = [...new Set(written.map(({ path }) => path))];
  return paths.length > 0 && workspace.ignored(paths).length < paths.length;
}

export function handsOff(call: ToolCall, reach: Reach, context: Gates): Objection | undefined {
  const hold = context.run.packet(ChangeHoldPacket);
  if (!hold?.held) return undefined;
  // Only the name of a server's tool says that it writes, so the user decides.
  const mayWrite = call.kind === 'other' && reach.sweep !== undefined;
  if (!mayWrite && !changesProject(reach, context)) return undefined;
  return {
    code: 'hands_off',
    verdict: mayWrite ? 'ask' : 'deny',
    message: messages.held({ words: hold.words }),
    repairAction: messages.repair(),
    returnToStage: 'Critical',
    repairOwner: 'user',
  };
}
