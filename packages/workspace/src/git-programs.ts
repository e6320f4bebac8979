// A repository's own config can name programs, and an archive brings that config along. Git would run them for a mere
// `status`, so each is replaced by a harmless one until the user has agreed to it.
import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { KeelsonError } from '@keelson/protocol';
import { boundary, isAgreed } from './boundary.ts';
import { messages } from './messages.ts';
import { realPath } from './paths.ts';
import { repositoryAt } from './repository.ts';

type Setting = [key: string, value: string];
/** Runs git in a work tree, with no restraint. Only for commands that start no program. */
type Ask = (args: string[], root: string) => string;

/** A file that cannot be filtered is not written at all: it would be left encrypted, say. */
const REFUSES = "echo 'This filter waits for: keelson trust' >&2; false";
const HARMLESS: [key: RegExp, value: string][] = [
  [/^filter\..*\.clean$|^diff\..*\.textconv$/s, 'cat'],
  [/^filter\..*\.smudge$/s, REFUSES],
  [/^filter\..*\.process$/s, ''],
  [/^diff\.(external|.*\.command)$|^hook\..*\.command$|^core\.alternaterefscommand$/s, 'true'],
  [/^merge\..*\.driver$|^gpg\..*(program|command)$|^lfs\..*\.(clean|smudge|path)$|^core\.fsmonitor$/s, 'false'],
];
/** A partial clone fetches what it lacks by itself, and then these run. */
const TRANSPORT =
  /^core\.(sshcommand|gitproxy|askpass)$|^credential\..*helper$|^remote\..*\.(uploadpack|vcs)$|^protocol\./s;
const WELL_KNOWN =
  /^(true|false|cat|git[- ]lfs (clean|smudge|filter-process)( --skip)?( --)?( %f)?|"?git-crypt"? (clean|smudge|diff)|nbstripout( -t)?)?$/;
const CLUES = /\[\s*(filter|diff|merge|gpg|lfs|hook|include)|command|fsmonitor|promisor|partialclone/i;
/** These start git in each submodule, under that submodule's config. */
const DESCENDS = /^(status|add|commit|diff(-files|-index)?)$/;
const GITLINK_MODE = Buffer.of(0, 0, 0xe0, 0);

function bytesOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch {
    return Buffer.of();
  }
}

const listings = new Map<string, Setting[]>();

function settingsIn(file: string, root: string, ask: Ask): Setting[] {
  const text = bytesOf(file).toString();
  if (!CLUES.test(text)) return [];
  const known = /include/i.test(text) ? undefined : listings.get(text);
  const settings =
    known ??
    [...ask(['config', '--file', file, '--includes', '--list', '-z'], root).matchAll(/([^\n\0]+)\n?([^\0]*)\0/g)].map(
      ([, key = '', value = '']): Setting => [key, value],
    );
  listings.set(text, settings);
  return settings;
}

function localSettings(root: string, ask: Ask): Setting[] {
  const repository = repositoryAt(root);
  const files = repository ? [join(repository.commonDir, 'config'), join(repository.gitDir, 'config.worktree')] : [];
  return files.flatMap((file) => settingsIn(file, root, ask));
}

function withSubmodules(root: string, ask: Ask): string[] {
  const roots = [root];
  for (const each of roots) {
    const repository = repositoryAt(each);
    const index = repository && bytesOf(join(repository.gitDir, 'index'));
    // A split index keeps its entries elsewhere.
    if (!index?.includes(GITLINK_MODE) && !index?.includes('link\0\0')) continue;
    const listed = ask(['-c', 'core.fsmonitor=false', 'ls-files', '-s', '-z'], each);
    for (const [, path = ''] of listed.matchAll(/(?<=^|\0)160000 [^\t]+\t([^\0]+)/g)) {
      const nested = realPath(join(each, path));
      if (!roots.includes(nested)) roots.push(nested);
    }
  }
  return roots;
}

function programsIn(roots: string[], ask: Ask): Setting[] {
  return roots.flatMap((root) => {
    const settings = localSettings(root, ask);
    const fetches = settings.some(([key]) => /\.(promisor|partialclone)$/.test(key));
    return settings.filter(
      ([key, value]) =>
        (HARMLESS.some(([keys]) => keys.test(key)) && !WELL_KNOWN.test(value)) || (fetches && TRANSPORT.test(key)),
    );
  });
}

const asAgreed = ([key, value]: Setting): string => `git's ${key}: ${value}`;

/** In the form in which they are agreed to. */
export const programsNamedIn = (root: string, ask: Ask): string[] =>
  programsIn(withSubmodules(root, ask), ask).map(asAgreed);

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Every git reads the second form, which would cut a name at its `=`. */
const asParameter = ([key, value]: Setting): string =>
  key.includes('=') ? `${quoted(key)}=${quoted(value)}` : quoted(`${key}=${value}`);

/** The variables under which git starts nothing that the repository at `root` names. Its hooks never run. */
export function restraints(args: string[], root: string, ask: Ask): NodeJS.ProcessEnv {
  const limit = boundary();
  if (!limit) return {};
  const roots = args.some((arg) => DESCENDS.test(arg)) ? withSubmodules(root, ask) : [root];
  const held = programsIn(roots, ask).filter((setting) => !isAgreed(asAgreed(setting)));
  const settings: Setting[] = [['core.hooksPath', devNull]];
  const env: NodeJS.ProcessEnv = {};
  for (const [key] of held) {
    const harmless = HARMLESS.find(([keys]) => keys.test(key))?.[1];
    const why = messages.programHeld({ key });
    // A name that is not UTF-8 cannot be overridden.
    if (key.includes('\uFFFD')) throw new KeelsonError(why);
    if (harmless === undefined) env.GIT_ALLOW_PROTOCOL = 'none';
    else settings.push([key, harmless]);
    if (harmless === '') settings.push([key.replace(/process$/, 'required'), 'false']);
    // The others change nothing that Keelson sees.
    if (harmless === undefined || /^filter\..*\.(clean|process)$/s.test(key)) limit.hold(why);
  }
  const given = process.env.GIT_CONFIG_PARAMETERS;
  return { ...env, GIT_CONFIG_PARAMETERS: [...(given ? [given] : []), ...settings.map(asParameter)].join(' ') };
}
