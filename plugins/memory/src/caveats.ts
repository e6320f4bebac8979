import { textOf } from '@keelson/plugin-kit';
import type { Hit } from './memory.ts';
import { messages } from './messages.ts';

export type Told = Pick<Hit, 'id' | 'text' | 'changed' | 'project'>;

/** They come before the text, so that no cut takes them away. */
export function caveatsOf({ changed, project }: Told): string {
  const caveats = [
    project && messages.fromProject({ folder: project }),
    changed && messages.stale({ files: changed.join(', ') }),
  ];
  return caveats.map((caveat) => (caveat ? `${textOf(caveat)} ` : '')).join('');
}
