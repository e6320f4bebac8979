// Before a command deletes or overwrites what git cannot bring back, a copy is kept. Where none can be, the user is asked.
import { Safekeeping } from '@keelson/contracts/rollback';
import type { Objection, Project, Text, ToolCall } from '@keelson/plugin-kit';
import type { Copy, Loss } from '@keelson/shell';
import { pathWithin, sensitivity } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Gates } from '../options.ts';
import type { Reach } from '../reach.ts';
import { askAbout } from './destructive.ts';

const NAMED_FILES = 3;

const shown = (root: string, path: string): string => pathWithin(root, path) ?? path;

export const asLoss = ({ program, path }: Copy): Loss => ({ program, kind: 'files', target: path });

/** Keelson stores no secret, so a file of secrets is asked about and never copied. */
export const isSecret = ({ path }: Copy, { root }: Project): boolean => sensitivity(shown(root, path)) === 'secrets';

export async function keepCopies(
  { id }: ToolCall,
  { shell }: Reach,
  { project, run, service }: Gates,
): Promise<{ objection?: Objection; notices?: Text[] }> {
  const copies = shell?.copies.filter((copy) => !isSecret(copy, project)) ?? [];
  if (copies.length === 0) return {};
  const paths = [...new Set([...copies.filter(({ need }) => need !== 'optional'), ...copies].map(({ path }) => path))];
  const left = new Set((await service(Safekeeping))?.keep(paths, run, id) ?? paths);
  const objection = askAbout(
    copies.filter(({ path, need }) => left.has(path) && need !== 'optional').map(asLoss),
    project,
  );
  const surprising = copies.filter(({ need }) => need === 'told').map(({ path }) => shown(project.root, path));
  if (objection || shell?.effect === 'destructive' || surprising.length === 0) return { objection };
  const [files, count] = [surprising.slice(0, NAMED_FILES).join(', '), surprising.length - NAMED_FILES];
  return { notices: [messages.keptCopy({ files: count > 0 ? messages.andMore({ files, count }) : files })] };
}
