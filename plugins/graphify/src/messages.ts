import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('graphify', {
  sliced: '{hints|# hint|# hints} from a graph of {files|# file|# files}',
  slicedFromOld: '{hints|# hint|# hints} from a graph that may be out of date ({files|# file|# files})',
  notBuilt: 'no code graph yet (`keelson graph build` makes one)',
  badSetting: '{cause} Until then, imports that depend on this file are missing from the graph.',
  reading: 'Reading files: {done} of {total}',
  interrupted: 'The graph build was interrupted. What it read is kept: run `keelson graph build` to go on.',
  built: '{files|# file|# files}, {symbols|# symbol|# symbols}, {edges|# edge|# edges}. Read {read|# file|# files}.',
  skipped: 'Too large, minified or binary, so not read: {count|# file|# files}.',
  noMatch: 'Nothing in the graph matches.',
  unknownNode: 'The graph has no file or symbol "{name}". Look for it with `keelson graph query`.',
  ambiguousNode: '"{name}" could mean {count} places. Give one of them in full: {candidates}',
  noPath: 'Nothing in the graph joins {from} and {to}.',
  noTargets: 'No file in the graph has uncommitted changes. Name a file or symbol to see what depends on it.',
  dependants: '{count|# dependant|# dependants}',
  steps: '{depth|direct|# steps away}',
  tests: '{count|# test file|# test files}',
  more: 'and {count} more (--json lists all)',
  fresh: 'The graph matches the files.',
  stale: 'The graph is out of date for {count|# file|# files}. Run `keelson graph build`.',
  absent: 'There is no graph. Run `keelson graph build`.',
});
