// Which of a project's files belong in the graph.
import { join, posix } from 'node:path';
import { fileKind, readText, sensitivity } from '@keelson/workspace';

const IGNORE_FILE = '.graphifyignore';
const OWN_OR_BUILT = /^\.keelson\/|(^|\/)(dist|graphify-out)\//;
/** Generated source, such as `api.gen.ts`, is imported like any other. */
const GENERATED_SOURCE = /(gen|generated|pb|pb2)\.\w+$/;

export const isIgnoreFile = (path: string): boolean => path === IGNORE_FILE || path.endsWith(`/${IGNORE_FILE}`);

function belongs(path: string): boolean {
  if (OWN_OR_BUILT.test(path)) return false;
  const kind = fileKind(path);
  if (kind === 'generated') return GENERATED_SOURCE.test(path) && fileKind(`${posix.dirname(path)}/`) !== kind;
  return kind !== 'lockfile' && (kind !== 'code' || sensitivity(path) !== 'secrets');
}

/** `ignoreFiles` are read as git reads a `.gitignore`: each is about its own folder, and a deeper one has the last word. */
export async function membership(root: string, ignoreFiles: string[]): Promise<(path: string) => boolean> {
  if (ignoreFiles.length === 0) return belongs;
  const { default: ignore } = await import('ignore');
  const lists = ignoreFiles
    .toSorted((a, b) => b.length - a.length)
    .map((file) => ({
      folder: file.slice(0, -IGNORE_FILE.length),
      rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(join(root, file)) ?? ''),
    }));
  return (path) => {
    const verdicts = lists.flatMap(({ folder, rules }) =>
      path.startsWith(folder) ? rules.test(path.slice(folder.length)) : [],
    );
    return belongs(path) && !verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored;
  };
}
