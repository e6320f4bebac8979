// Holds real replies against the record of their turn, and then against a falsified one. With repositories, it also
// reads the lists in their commit messages as requests, and ties each item to that commit's diff and to another's.
//   node tooling/bench/replies.mjs DATA [REPOSITORY...] [--list]
// DATA holds editing-turns.jsonl and agent-commands.jsonl. Commands are only analysed, never run.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { parseLines } from './samples.mjs';
import { git } from './session.mjs';

const options = { list: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!positionals[0]) throw new Error('Usage: node tooling/bench/replies.mjs DATA [REPOSITORY...] [--list]');

const modules = [
  'said/sentences',
  'said/claims',
  'said/leftovers',
  'record/contradictions',
  'record/changed-text',
  'asked/items',
  'asked/ties',
];
const { outputFiles } = await build({
  stdin: {
    contents: `${modules.map((name) => `export * from './${name}.ts';`).join('')} export { fileKind, Workspace } from '@keelson/workspace';`,
    resolveDir: fileURLToPath(new URL('../../plugins/reply/src', import.meta.url)),
  },
  ...{ bundle: true, write: false, platform: 'node', format: 'esm', logLevel: 'error' },
  conditions: ['keelson-source'],
  mainFields: ['module', 'main'],
  banner: { js: `const require = (await import('node:module')).createRequire(${JSON.stringify(import.meta.url)});` },
});
const { changedTexts, isTied, listedIn, Workspace, claimsIn, contradictionsOf, fileKind, leftoversIn, sentencesOf } =
  await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`);

const rowsOf = (name) => parseLines(readFileSync(join(positionals[0], name), 'utf8'));
const commands = new Map(rowsOf('agent-commands.jsonl').map((row) => [row.id, row]));
const turns = rowsOf('editing-turns.jsonl');
const editsOf = ({ steps }) => steps.flatMap(([kind, path]) => (kind === 'edit' ? path : []));

/**
 * The data has neither file contents nor git's state, so each is taken at its worst for the reply: only an edit
 * changes a file or adds a test, and nothing is committed or pushed but by a command that the turn shows. A command
 * whose text the data lacks may have done anything.
 */
function factsOf(turn) {
  const before = turns.filter((other) => other.session === turn.session && other.turn < turn.turn);
  const changed = editsOf(turn);
  return {
    deeds: turn.steps.map(([kind, subject, outcome]) => {
      if (kind === 'edit') return { type: 'edit', paths: [subject] };
      const text = commands.get(subject)?.command;
      return text ? { type: 'command', text, ok: { ok: true, error: false }[outcome] } : { type: 'unseen' };
    }),
    isWork: true,
    changed,
    earlier: {
      changed: before.flatMap(editsOf),
      ranCommands: before.some(({ steps }) => steps.some(([kind]) => kind === 'bash')),
    },
    mostTestsAdded: () => (changed.some((path) => fileKind(path) === 'test') ? Number.POSITIVE_INFINITY : 0),
    exists: () => true,
    uncommitted: () => changed[0],
    isUnpushed: () => true,
  };
}

const NOTHING = { deeds: [], changed: [], earlier: { changed: [], ranCommands: false }, mostTestsAdded: () => 0 };
const RED = { type: 'check', command: 'the tests', kind: 'test', failed: true };
const counts = { replies: 0, 'with a claim': 0, accused: 0, 'read as partly done': 0 };
const caught = { 'had the turn done nothing': 0, 'had the tests failed': 0, 'of those that say "tests pass"': 0 };
for (const turn of turns.filter(({ last_reply }) => last_reply)) {
  const sentences = sentencesOf(turn.last_reply);
  const [claims, left, facts] = [claimsIn(sentences), leftoversIn(sentences, ''), factsOf(turn)];
  const found = contradictionsOf(claims, facts);
  counts.replies += 1;
  counts['with a claim'] += Number(claims.length > 0);
  counts.accused += Number(found.length > 0);
  counts['read as partly done'] += Number(left.length > 0);
  const isCaught = (falsified) => Number(contradictionsOf(claims, { ...facts, ...falsified }).length > found.length);
  caught['had the turn done nothing'] += isCaught(NOTHING);
  if (/\btests (?:\w+ )?pass/i.test(turn.last_reply)) {
    caught['of those that say "tests pass"'] += 1;
    caught['had the tests failed'] += isCaught({ deeds: [...facts.deeds, RED] });
  }
  const lines = [
    ...found.map(({ said, record }) => `accused: ${said} (${record.text})`),
    ...left.map((words) => `left: ${words}`),
  ];
  for (const line of values.list ? lines : []) console.log(`${turn.session}/${turn.turn} ${line}`);
}
console.log(counts, caught);

const MAX_COMMITS = 100;

for (const repository of positionals.slice(1)) {
  const root = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
  git(root, 'clone', '--quiet', '--shared', '--no-checkout', resolve(repository), '.');
  const workspace = new Workspace(root);
  const commits = git(root, 'log', '--no-merges', '--min-parents=1', '-2000', '--format=%x00%H%n%B')
    .split('\0')
    .map((text) => ({ id: text.slice(0, 40), items: listedIn(text.slice(41)) }))
    .filter(({ items }) => items.length > 0)
    .slice(0, MAX_COMMITS)
    .map((commit) => ({ ...commit, files: changedTexts(workspace, workspace.changes(`${commit.id}^`, commit.id)) }));
  const untied = ({ items }, { files }) =>
    items.filter(
      (item) =>
        !isTied(
          item,
          items.filter((other) => other !== item),
          files,
        ),
    );
  const own = commits.flatMap((commit) => untied(commit, commit).map(({ text }) => `${commit.id.slice(0, 9)} ${text}`));
  const foreign = commits.flatMap((commit, at) => untied(commit, commits[(at + MAX_COMMITS / 2) % commits.length]));
  if (values.list) console.log(own.join('\n'));
  const items = commits.flatMap((commit) => commit.items).length;
  console.log(
    `${repository}: of ${items} items, ${own.length} are not tied to their own diff, ${foreign.length} not to another`,
  );
  rmSync(root, { recursive: true, force: true });
}
