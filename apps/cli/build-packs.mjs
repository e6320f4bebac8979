// Each script costs the loader as much as 4 KB of code, and a hook needs scores of parts. So the parts that are loaded
// together share a script. One that a call does not use is never compiled.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';

const AT_PROMPT = /"(prompt|Critical|Fetch|Thinking|stop)"/;

/** The names of the parts in each pack, from the one that every call loads to the one that a prompt does. */
export function packsOf({ outputs }, manifests) {
  const indexOf = ({ name }) => `plugins/${name}/src/index.ts`;
  const entriesOf = (sources) => Object.keys(outputs).filter((part) => sources.includes(outputs[part].entryPoint));
  const hosts = manifests.filter(({ host }) => host).map(indexOf);
  const hearPrompts = manifests.filter(({ listens, onlyWith }) => !onlyWith && AT_PROMPT.test(JSON.stringify(listens)));
  const taken = new Set(entriesOf(hosts));
  return [
    ['apps/cli/src/hook.ts', 'plugins/gates/src/index.ts', 'plugins/gates/src/looks.ts', ...hosts],
    ['plugins/gates/src/calls.ts'],
    hearPrompts.map(indexOf),
  ].map((sources) => {
    const reached = new Set(entriesOf(sources));
    if (reached.size !== sources.length) throw new Error(`One of ${sources.join(', ')} is not loaded by an import().`);
    for (const part of reached) {
      for (const { path, kind } of outputs[part].imports)
        if (kind === 'import-statement' && outputs[path]) reached.add(path);
    }
    const own = [...reached].filter((part) => !taken.has(part));
    for (const part of own) taken.add(part);
    return own.map((part) => basename(part, '.js'));
  });
}

/** The scripts by file name, and the id of each part: its file and its name there. `functions` are by name. */
export function packed(functions, packs) {
  const ids = Object.fromEntries(Object.keys(functions).map((name) => [name, name]));
  for (const names of packs) {
    const hash = createHash('sha256').update(names.map((name) => functions[name]).join());
    const pack = `part-${hash.digest('hex').slice(0, 8)}`;
    for (const name of names) ids[name] = `${pack}/${name}`;
  }
  const members = {};
  for (const [name, code] of Object.entries(functions)) {
    const [file, inPack] = ids[name].split('/');
    const linked = code.replace(/"\.\/(part-\w+)"/g, (_, part) => `"./${ids[part]}"`);
    // V8 compiles a function in brackets at once.
    members[file] = [...(members[file] ?? []), `"${name}":${inPack ? linked : `(${linked})`}`];
  }
  return { ids, scripts: Object.entries(members).map(([file, list]) => [`${file}.cjs`, `({${list}})`]) };
}
