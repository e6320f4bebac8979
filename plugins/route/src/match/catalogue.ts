// The index of what is installed. It is stored, so that a prompt pays only for its own words.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { InventoryApi } from '@keelson/contracts/fetch-inventory';
import { buildCatalogue, type Catalogue } from '@keelson/search';
import { checksum, readVersioned, writeAtomically } from '@keelson/workspace';
import type { Provider } from '../owners/providers.ts';
import { GENERAL_TOPICS } from '../words/general-topics.ts';
import { PLAIN_WORDS } from '../words/plain-words.ts';
import { SOFTWARE_TOPICS } from '../words/software-topics.ts';
import { inSearchWords } from '../words/spelling.ts';

/** Raise it with any change to the fields, the spellings or the format. */
const VERSION = 3;
const FIELDS = [{ weight: 1.3, joined: true }, { weight: 1 }, { weight: 0.2 }];
const LONGEST_DESCRIPTION = 3_000;
const LONGEST_BODY = 3_000;
/** Bodies are cut shorter as a collection grows, which bounds the time of a first prompt. */
const ALL_BODIES = 750_000;
const CATALOGUES_KEPT = 12;

const CODE_BLOCK = /^```[\s\S]*?(?:^```|(?![\s\S]))/gm;

const headOf = ({ name, cues = '', description = '' }: Provider): string[] => [
  `${name} ${cues}`,
  description.slice(0, LONGEST_DESCRIPTION),
];

export function indexProviders(providers: Provider[], bodies: string[] = []): Catalogue {
  const documents = providers.map((provider, at) =>
    [...headOf(provider), bodies[at]?.replace(CODE_BLOCK, '') ?? ''].map(inSearchWords),
  );
  const topics = inSearchWords(SOFTWARE_TOPICS + GENERAL_TOPICS);
  return buildCatalogue(documents, FIELDS, { topics, plainWords: PLAIN_WORDS });
}

let latest: { file: string; catalogue: Catalogue } | undefined;

/** Its documents are `providers`, in their order. */
export async function catalogueOf(providers: Provider[], home: string, inventory?: InventoryApi): Promise<Catalogue> {
  const sources = [
    await inventory?.revision(),
    SOFTWARE_TOPICS,
    GENERAL_TOPICS,
    PLAIN_WORDS,
    ...providers.flatMap(headOf),
  ];
  const file = join(
    home,
    'cache',
    'route',
    `${providers.length}-${(checksum(sources.join('\n')) >>> 0).toString(16)}.json`,
  );
  if (latest?.file === file) return latest.catalogue;

  let catalogue = readVersioned<{ catalogue?: Catalogue }>(file, VERSION)?.catalogue;
  if (catalogue?.size !== providers.length) {
    const chars = Math.min(LONGEST_BODY, Math.floor(ALL_BODIES / providers.length));
    const installed = providers.filter(({ scope }) => scope !== 'builtin');
    catalogue = indexProviders(providers, await inventory?.bodies(installed, chars));
    store(file, catalogue);
  }
  latest = { file, catalogue };
  return catalogue;
}

function store(file: string, catalogue: Catalogue): void {
  try {
    writeAtomically(file, JSON.stringify({ v: VERSION, catalogue }), 0o600);
    const stored = readdirSync(dirname(file)).map((name) => join(dirname(file), name));
    const newestFirst = stored.map((path) => ({ path, at: statSync(path).mtimeMs })).sort((a, b) => b.at - a.at);
    for (const { path } of newestFirst.slice(CATALOGUES_KEPT)) rmSync(path, { force: true });
  } catch {
    // A sandbox may forbid writing to the home folder. The next call is only slower.
  }
}
