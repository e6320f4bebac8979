// Sorts a project into layers before a clean-up, since what looks like clutter is often generated or merely uncommitted.
import { join } from 'node:path';
import { Inventory } from '@keelson/contracts/fetch-inventory';
import { defineMessages, type Text, textOf } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { fileKind, isToolMade, readText } from '@keelson/workspace';
import { named } from './lists.ts';
import type { Workflow } from './options.ts';
import type { Effect, Layer, Layers } from './records.ts';
import type { Table } from './table.ts';

const CLEANUP_LAYERS: Layer[] = ['source', 'projection', 'evidence', 'reader'];

const layerWords = defineMessages('workflow.layer', {
  source: 'Source, which people edit',
  projection: 'Projection, which tools generate',
  evidence: 'Evidence, such as tests and logs',
  reader: 'For readers, such as docs',
  line: '{layer}: {count|# file|# files} ({places})',
  train: 'Uncommitted work in {places}: keep it out of any move.',
  scripts: 'Scripts that do more than read: {names}',
  brief:
    'Keelson sorted this project into layers before the clean-up.\n{lines}\nSay which layer the confusion is in before you move anything. Many files are no reason to move folders. Change a projection only through the tool that makes it, and keep evidence.',
});

const GENERATED = /^(build|out|target|_site|vendor)\/|(^|\/)(dist|generated)\//;
const EVIDENCE =
  /(^|\/)(fixtures?|bench(marks?)?)\/|^(logs?|reports?|results|coverage|test-results)\/|\.(log|snap|lcov)$/;
const FOR_READERS = /^(docs?|examples?|samples?)\//;
/** Markdown that an agent runs on is source. */
const INSTRUCTIONS = /^\.(claude|codex|cursor|agents|keelson)\/|(^|\/)(agents|claude|skill)\.md$/;

export function layerOf(path: string): Layer {
  const lower = path.toLowerCase();
  if (/^coverage\//.test(lower)) return 'evidence';
  if (isToolMade(path) || GENERATED.test(lower)) return 'projection';
  if (fileKind(path) === 'test' || EVIDENCE.test(lower)) return 'evidence';
  return (fileKind(path) === 'docs' || FOR_READERS.test(lower)) && !INSTRUCTIONS.test(lower) ? 'reader' : 'source';
}

/** The first that fits a script's name or command decides. */
const EFFECTS: [Effect, RegExp][] = [
  [
    'live_or_slow',
    /\b(deploy|publish|release|e2e|live|bench\w*|serve|start|dev|watch|playwright|cypress|docker|migrate)\b/,
  ],
  ['installs', /\b((pre|post)?install|setup|bootstrap|upgrade|update|prepare|npm ci)\b/],
  ['syncs', /\b(r?sync|mirror|copy|cp)\b/],
  ['generates_state', /--(write|fix)\b|\b(rm|rimraf|build|compile|gen|generate|codegen)\b/],
  ['read_only', /\b(tests?|lint|check|typecheck|vet|validate|verify|audit|status|doctor|tox)\b/],
];

/** A script that cannot be told is taken to write. */
export const effectOf = (name: string, command = ''): Effect =>
  EFFECTS.find(([, signs]) => signs.test(`${name} ${command}`.replaceAll('_', ' ')))?.[0] ?? 'generates_state';

const MOST_PLACES = 5;
const MOST_LISTED = 30;

const placeOf = (path: string): string => (path.includes('/') ? `${path.split('/')[0]}/` : './');

function fullestFirst(paths: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const place of paths.map(placeOf)) counts.set(place, (counts.get(place) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one);
}

function commandsIn(root: string): Record<string, unknown> {
  try {
    return JSON.parse(readText(join(root, 'package.json')) ?? '{}').scripts ?? {};
  } catch {
    // The inventory has warned of a broken manifest.
    return {};
  }
}

async function layersOf({ workspace, service }: Workflow): Promise<Layers> {
  const inLayer = (paths: string[], layer: Layer): string[] => paths.filter((path) => layerOf(path) === layer);
  const files = workspace.files();
  const dirty = workspace.repository ? workspace.status().dirty : [];
  const commands = commandsIn(workspace.root);
  const found = (await (await service(Inventory))?.capabilities()) ?? [];
  const tasks = found.flatMap(({ kind, scope, name }) => (kind === 'script' && scope === 'project' ? name : []));
  return {
    layers: CLEANUP_LAYERS.map((layer) => {
      const own = inLayer(files, layer);
      const places = fullestFirst(own);
      const atRoot = own.filter((path) => !path.includes('/')).length;
      return { layer, files: own.length, atRoot, places: places.slice(0, MOST_PLACES).map(([place]) => place) };
    }),
    changeTrains: CLEANUP_LAYERS.flatMap((layer) =>
      fullestFirst(inLayer(dirty, layer)).map(([place, count]) => ({ layer, place, files: count })),
    ).slice(0, MOST_LISTED),
    scripts: [...new Set([...Object.keys(commands), ...tasks])]
      .slice(0, MOST_LISTED)
      .map((name) => ({ name: oneLine(name, 60), effect: effectOf(name, String(commands[name] ?? '')) })),
  };
}

export function layerLines({ layers, changeTrains, scripts }: Layers): Text[] {
  const writing = scripts.flatMap(({ name, effect }) => (effect === 'read_only' ? [] : name));
  const places = named([...new Set(changeTrains.map(({ place }) => place))]);
  return [
    ...layers
      .filter(({ files }) => files > 0)
      .map(({ layer, files, places }) =>
        layerWords.line({ layer: layerWords[layer](), count: files, places: named(places) }),
      ),
    ...(places ? [layerWords.train({ places })] : []),
    ...(writing.length > 0 ? [layerWords.scripts({ names: named(writing) })] : []),
  ];
}

export async function sortLayers(table: Table): Promise<void> {
  const layers = await layersOf(table.context);
  table.note({ layers });
  const lines = layerLines(layers).map((line) => `- ${textOf(line)}`);
  table.say({ agent: layerWords.brief({ lines: lines.join('\n') }) });
}
