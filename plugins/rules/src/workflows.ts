import { textOf } from '@keelson/plugin-kit';
import type { Asset } from '@keelson/plugin-kit/install';
import { slugOf } from '@keelson/plugin-kit/text';
import { checksum } from '@keelson/workspace';
import { libraryOf } from './library/catalogue.ts';
import { messages } from './messages.ts';
import type { Setting } from './options.ts';

/** A slash command loads its workflow when it is used, so it never goes out of date. */
export function workflowCommands(setting: Setting): Asset[] {
  // The id is written into a shell command.
  const workflows = libraryOf(setting).filter(({ kind, id }) => kind === 'workflow' && !/["$`\\\n]/.test(id));
  const taken = new Set(['keelson']);
  return workflows.map(({ id, description }) => {
    const slug = slugOf(id.replace(/^[^/]+\/|\.mdc?$/gi, ''));
    const name = slug && !taken.has(slug) ? slug : `${slug || 'workflow'}-${(checksum(id) >>> 0).toString(36)}`;
    taken.add(name);
    return { kind: 'command', scope: 'project', name, description, body: textOf(messages.followWorkflow({ id })) };
  });
}
