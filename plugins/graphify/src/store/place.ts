// Where the graph is kept. It loads little, since every prompt looks whether there is one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Raise it when a stored shape changes, or when the same file would be read or linked differently. */
export const VERSION = 3;

/** Names the packs that make up the graph. It is replaced whole, so builds that overlap need no lock. */
export const MANIFEST = 'manifest.json';

export const storePath = (project: string, name = ''): string =>
  join(project, '.keelson', 'cache', `graph-v${VERSION}`, name);

export const GRAPH_JSON = 'graphify-out/graph.json';

export const hasOwnGraph = (project: string): boolean => existsSync(storePath(project, MANIFEST));
export const hasGraph = (project: string): boolean => hasOwnGraph(project) || existsSync(join(project, GRAPH_JSON));
