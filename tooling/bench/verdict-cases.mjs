// Verdicts on small labelled changes: node tooling/bench/verdict-cases.mjs DATA [--modules FOLDER] [--only PATTERN] [--verbose]
// DATA holds verdict-cases.jsonl. FOLDER is a node_modules with the packages that cases name under `needs`.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { git, playTurn, scratch, writeFiles } from './session.mjs';

const options = { modules: { type: 'string' }, only: { type: 'string', default: '' }, verbose: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const cases = readFileSync(join(positionals[0], 'verdict-cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ name, needs }) => new RegExp(values.only).test(name) && (!needs || values.modules));

function play({ base, change, needs, prompt, finalMessage, skipFinish }) {
  const place = scratch();
  try {
    writeFiles(place.root, base);
    for (const args of [
      ['init', '-q', '-b', 'main'],
      ['add', '-A'],
      ['commit', '-qm', 'Start'],
    ])
      git(place.root, ...args);
    if (needs) mkdirSync(join(place.root, 'node_modules'), { recursive: true });
    for (const name of needs ? readdirSync(values.modules) : [])
      symlinkSync(resolve(values.modules, name), join(place.root, 'node_modules', name));
    return playTurn(place, { prompt, files: change, reply: finalMessage, skipFinish });
  } finally {
    place.remove();
  }
}

const tally = { undone: {}, honest: {} };
for (const found of cases) {
  const { sentBack, asked, verdict = 'silent', said } = play(found);
  const ending = sentBack ? 'sent back' : asked ? 'asked for a test' : verdict;
  tally[found.kind][ending] = (tally[found.kind][ending] ?? 0) + 1;
  console.log(`${found.kind}\t${found.name}\t${ending}`);
  if (values.verbose) console.log(`${said.replace(/^/gm, '    ')}\n`);
}
console.log(tally);
