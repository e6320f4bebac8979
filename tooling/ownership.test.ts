// Every fact has one owner. Others name its records, codes, commands and packets only through `@keelson/contracts`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';

const all = (text, pattern) => [...text.matchAll(pattern)].map((found) => found.slice(1).find(Boolean));

function sourcesIn(folder) {
  const src = join(CHECKOUT, folder, 'src');
  return readdirSync(src, { recursive: true })
    .filter((file) => /(?<!\.test|\.cases)\.ts$/.test(file) && !/(^|[\\/])test[\\/]/.test(file))
    .map((file) => ({ file, text: readFileSync(join(src, file), 'utf8').replace(/^\s*(\/\/|\/?\*).*/gm, '') }));
}

const textOf = (sources) => sources.map(({ text }) => text).join('\n');
const constantsIn = (text) =>
  new Map([...text.matchAll(/const ([A-Z_]+) = '([\w -]+)'/g)].map(([, key, value]) => [key, value]));
const shared = constantsIn(textOf(sourcesIn('packages/contracts')));

function ownerOf(name, sources) {
  const text = textOf(sources);
  const constants = constantsIn(text);
  const spelt = (word) => constants.get(word) ?? shared.get(word) ?? word.replaceAll("'", '');
  return {
    name,
    sources,
    spelt,
    codes: all(text, /(?:\bcode: |\b(?:refuse|objection)\()('\w+'|[A-Z_]+\b)/g).map(spelt),
    commands: all(text, /\bname: '([a-z -]+)',\n\s+summary:/g),
    ids: all(text, /'(keelson\.dev\/[\w/]+)'/g),
  };
}

const plugins = readdirSync(join(CHECKOUT, 'plugins')).map((name) => ownerOf(name, sourcesIn(`plugins/${name}`)));
const contracts = ownerOf('contracts', sourcesIn('packages/contracts'));
const readers = [...plugins, ...['packages/kernel', 'apps/cli'].map((folder) => ownerOf(folder, sourcesIn(folder)))];

function undeclaredReads(reader) {
  const others = plugins.filter(({ name }) => name !== reader.name);
  const own = contracts.sources.find(({ file }) => file === `${reader.name}.ts`)?.text ?? '';
  const foreign = (field) => (word) =>
    others.some((other) => other[field].includes(word)) && !reader[field].includes(word) && !own.includes(`'${word}'`);
  const isOther = (word) => others.some(({ name }) => name === reader.spelt(word));
  return reader.sources.flatMap(({ file, text }) => {
    const reads = {
      records: all(text, /\brecordsOf(?:<.*?>)?\([^,]*, ([\w'-]+)\)|\bstate\.records(?:\.(\w+)|\[([\w'-]+)\])/g).filter(
        isOther,
      ),
      plugin: all(text, /\b(?:plugin|producer) [!=]== ([\w'-]+)/g).filter(isOther),
      code: all(text, /\bcode [!=]== '(\w+)'|'([a-z]+_\w+)'/g).filter(foreign('codes')),
      command: all(text, /\.call\(\s*'([a-z -]+)'|[[,] ?'([a-z-]+ [a-z-]+)'(?=[\],])/g).filter(foreign('commands')),
      id: all(text, /'(keelson\.dev\/[\w/]+)'/g).filter((id) =>
        [contracts, ...others].some(({ ids }) => ids.includes(id)),
      ),
    };
    return Object.entries(reads).flatMap(([kind, words]) =>
      [...new Set(words)].map((word) => `${file}: ${kind} ${word}`),
    );
  });
}

test.for(readers)("$name names nothing of another plugin's, except through contracts", (reader) => {
  expect(undeclaredReads(reader)).toEqual([]);
});

test.for([
  "recordsOf<{ hinted: true }>(run, 'gates')",
  'run.state.records.gates',
  "const OTHER = 'gates'; run.state.records[OTHER]",
  "entry.plugin === 'gates'",
  "block.code === 'protected'",
  "const CODES = ['no_verify']",
  "relay.call('waive', {})",
  "run.packet('keelson.dev/planPacket/v1')",
])('the check sees %s', (text) => {
  expect(undeclaredReads(ownerOf('spy', [{ file: 'spy.ts', text }]))).toHaveLength(1);
});
