// Opens real prd.yml and mutables.yml files, and edits each: node tooling/bench/plan-files.mjs FOLDER [--verbose]
// The folder holds any number of versions, as *.yml.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const [folder, verbose] = process.argv.slice(2);
const resolveDir = fileURLToPath(new URL('../../plugins/plan/src/file', import.meta.url));
const contents = `export * from './sheet.ts'; export * from './edit.ts'; export { parseAllDocuments } from 'yaml';`;
const options = {
  bundle: true,
  write: false,
  platform: 'node',
  mainFields: ['module', 'main'],
  conditions: ['keelson-source'],
};
const bundled = { exports: {} };
const [{ text: code }] = buildSync({ stdin: { contents, resolveDir }, ...options }).outputFiles;
new Function('module', 'require', code)(bundled, createRequire(import.meta.url));
const { parseSheet, withEntry, withFields, withoutEntry, parseAllDocuments } = bundled.exports;

/** How many lines differ between the common start and the common end. */
function changed(before, after) {
  const [a, b] = [before, after].map(({ lines }) => lines.map((line) => line.replace(/[\r\n]+$/, '')));
  while (a.length && b.length && a.at(-1) === b.at(-1)) for (const side of [a, b]) side.pop();
  const same = a.findIndex((line, at) => line !== b[at]);
  return same < 0 ? { removed: 0, added: b.length - a.length } : { removed: a.length - same, added: b.length - same };
}

const counts = {
  files: 0,
  invalid: 0,
  invalidRead: 0,
  refused: 0,
  entriesMissed: 0,
  edits: 0,
  editsRefused: 0,
  editsTooWide: 0,
};
const note = (kind, name, detail) => {
  counts[kind]++;
  if (verbose) console.log(kind, name, detail);
};
for (const name of readdirSync(folder).filter((file) => file.endsWith('.yml'))) {
  const text = readFileSync(join(folder, name), 'utf8').replace(/^\ufeff/, '');
  const isInvalid = parseAllDocuments(text, { prettyErrors: false }).some(({ errors }) => errors.length > 0);
  counts.files++;
  counts.invalid += isInvalid;
  let sheet;
  try {
    sheet = parseSheet(text, name);
  } catch (error) {
    note('refused', name, error.message);
    continue;
  }
  counts.invalidRead += isInvalid;
  // Counted another way: every line that gives an id.
  const written = [...text.matchAll(/^ {0,4}(?:- )?id: *["']?([\w.-]+)/gm)].map(([, id]) => id);
  const missed = written.filter((id) => !sheet.entries.some((entry) => entry.id.startsWith(id)));
  if (missed.length > 0 || sheet.entries.length < written.length) note('entriesMissed', name, missed);

  const at = sheet.entries.length >> 1;
  const { first = 0, last = 0 } = sheet.entries[at] ?? {};
  for (const [edit, removable, addable] of [
    [() => withEntry(sheet, { id: 'new', subject: 'A: b' }), sheet.entries.length > 0 ? 0 : 1, 4],
    [() => withFields(sheet, at, { status: 'in_progress' }), 1, 1],
    [() => withoutEntry(sheet, at), sheet.entries.length > 1 ? last - first + 2 : sheet.lines.length, 0],
  ]) {
    counts.edits++;
    try {
      const { removed, added } = changed(sheet, edit());
      if (removed > removable || added > addable) note('editsTooWide', name, { removed, added });
    } catch (error) {
      note('editsRefused', name, error.message);
    }
  }
}
console.table(counts);
