// A witness that arrives in a commit was made on another machine, or on older code, and cannot always be checked here.
import { parseSheet } from '../file/sheet.ts';
import { type Mutable, mutableOf } from '../model.ts';
import type { Planning } from '../options.ts';
import { fileOf } from '../places.ts';
import type { Flaw } from './evidence.ts';

/** Such a witness stands, unless it is empty or cites something that was already untrue when it was committed. */
export function committedWitnesses({ workspace, project }: Planning): (mutable: Mutable, found: Flaw) => boolean {
  const file = fileOf(project.root, 'mutables');
  const git = (...args: string[]): string => workspace.git(args, { accept: [0, 128] }).toString();
  let committed: Mutable[] | undefined;

  const read = (): Mutable[] => {
    try {
      return parseSheet(git('show', `HEAD:${file}`).replace(/^\ufeff/, ''), file).entries.map(mutableOf);
    } catch {
      return [];
    }
  };
  const hasMovedOn = (path: string, { line }: Mutable): boolean => {
    const since = git('blame', '--porcelain', `-L${line},${line}`, 'HEAD', '--', file).split(' ')[0];
    return !!since && git('diff', '--name-only', '--no-renames', since, '--', `:(glob)**/${path}`) !== '';
  };

  return ({ id, evidence }, { refutes }) => {
    if (!workspace.repository || evidence === '') return false;
    committed ??= read();
    const same = committed.find((other) => other.id === id && other.saysWitnessed && other.evidence === evidence);
    return same !== undefined && (refutes === undefined || hasMovedOn(refutes, same));
  };
}
