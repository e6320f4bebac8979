// esbuild puts every file behind an index into the part that imports the index, so a hook would load whole packages.
// This points each import of ours at the file that declares the name.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const IMPORT = /^import \{([^}]*)\} from '((?:@keelson\/|\.)[^']*)';/gm;
const RE_EXPORT = /^export (?:\*|\{([^}]*)\}) from '([^']+)';/gm;
const DECLARED = /^export (?:async )?(?:const|class|function\*?) ([\w$]+)/gm;

/** Each value in a list such as `a, type B, c as d`, by its name before and after. */
const valuesIn = (list) =>
  list
    .split(',')
    .map((item) => item.trim().split(' as '))
    .filter(([name]) => /^[\w$]+$/.test(name))
    .map(([from, to = from]) => ({ from, to }));

export function directImports(esbuild) {
  const known = new Map();

  /** Where each value that a module of ours exports is declared, and under which name. */
  async function homesIn(specifier, importer) {
    const { path, external } = await esbuild.resolve(specifier, {
      kind: 'import-statement',
      resolveDir: dirname(importer),
    });
    if (external || !path.endsWith('.ts')) return new Map();
    if (!known.has(path)) known.set(path, readHomes(path));
    return known.get(path);
  }

  async function readHomes(file) {
    const text = readFileSync(file, 'utf8');
    const homes = new Map();
    for (const [, list, specifier] of text.matchAll(RE_EXPORT)) {
      const inner = await homesIn(specifier, file);
      const passed = list === undefined ? [...inner.keys()].map((name) => ({ from: name, to: name })) : valuesIn(list);
      for (const { from, to } of passed) homes.set(to, inner.get(from));
    }
    for (const [, name] of text.matchAll(DECLARED)) homes.set(name, { file, name });
    return homes;
  }

  return async (text, importer) => {
    let result = text;
    for (const [statement, list, specifier] of text.matchAll(IMPORT)) {
      const homes = await homesIn(specifier, importer);
      const direct = valuesIn(list).map(({ from, to }) => {
        const { file = specifier, name = from } = homes.get(from) ?? {};
        return `import { ${name} as ${to} } from ${JSON.stringify(file)};`;
      });
      result = result.replace(statement, () => direct.join(''));
    }
    return result;
  };
}
