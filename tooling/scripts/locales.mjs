// For translators:
//   node tooling/scripts/locales.mjs [PACKAGE...]   prints what needs translating, as {"id": "English"}
//   node tooling/scripts/locales.mjs --add FILE     stores {"id": ["zh-CN", "ja", "ko"]}, and drops unused entries
//   node tooling/scripts/locales.mjs --prune        only drops unused entries
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { faultIn, LANGUAGES, localesFile, phrases, readLocales } from './phrases.mjs';

const { values, positionals } = parseArgs({
  options: { add: { type: 'string' }, prune: { type: 'boolean' } },
  allowPositionals: true,
});
const all = Object.entries(await phrases());

if (values.add || values.prune) {
  const given = values.add ? JSON.parse(readFileSync(values.add, 'utf8')) : {};
  for (const [folder, english] of all) {
    const isNamed =
      positionals.length > 0
        ? positionals.includes(folder)
        : values.prune || Object.keys(english).some((id) => given[id]);
    if (!isNamed) continue;
    const [stored, kept] = [readLocales(folder), {}];
    for (const [id, en] of Object.entries(english)) {
      const entry = given[id]
        ? { en, ...Object.fromEntries(LANGUAGES.map((tag, at) => [tag, given[id][at]])) }
        : stored[id];
      const fault = given[id] && faultIn(en, entry);
      if (fault) console.error(`Not stored: ${id} ${fault}.`);
      if (fault) process.exitCode = 1;
      kept[id] = fault ? stored[id] : entry;
    }
    const text = `${JSON.stringify(kept, null, 2)}\n`;
    if (text === '{}\n') rmSync(localesFile(folder), { force: true });
    else writeFileSync(localesFile(folder), text);
  }
} else {
  const wanted = all.filter(([folder]) => positionals.length === 0 || positionals.includes(folder));
  const missing = wanted.flatMap(([folder, english]) => {
    const stored = readLocales(folder);
    return Object.entries(english).filter(([id, en]) => faultIn(en, stored[id]));
  });
  console.log(JSON.stringify(Object.fromEntries(missing), null, 1));
}
