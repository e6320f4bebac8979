// Turns esbuild's output into what the loader runs: one function, compiled from a code cache, which cannot `import`.
import { transform } from 'esbuild';

const pairs = (list) => list.split(',').map((item) => item.split(' as '));

/**
 * Parts are linked by plain values, since esbuild's own getters for each export are a third of a command's start.
 * So a part sees no later assignment to another's variable, and `tooling/imports.test.ts` forbids exporting one.
 */
function linked(code) {
  const imports = [];
  const body = code
    .replace(/import(?:\{([\w$, ]+)\}from)?"(\.\/part-\w+)\.js";/g, (_, list, part) => {
      const names = list && pairs(list).map(([from, to = from]) => `${from}:${to}`);
      imports.push(names ? `var{${names}}=require("${part}");` : `require("${part}");`);
      return '';
    })
    .replace(/import\("(\.\/part-[\w-]+)(?:\.js)?"\)/g, 'Promise.resolve("$1").then(require)')
    .replace(/export\{([\w$, ]+)\};\s*$/, (_, list) => {
      return `;__module.exports={${pairs(list).map(([from, to = from]) => `${to}:${from}`)}};`;
    });
  return `"use strict";${imports.join('')}${body.replaceAll('__manifests', 'require("./manifests")')}`;
}

export async function asFunction(code) {
  // The escaping below would change what `String.raw` gives, so its templates become plain strings first.
  const supported = { 'dynamic-import': false, 'template-literal': !code.includes('String.raw') };
  const options = { format: 'cjs', minifyWhitespace: true, target: 'node20', supported };
  const script = (await transform(linked(code), options)).code.replace('__module.exports=', 'module.exports=');
  // The loader reads a part as Latin-1, which is quicker than UTF-8, and esbuild leaves regular expressions as written.
  return `function(module,require,__meta,__dirname){${script}\n}`.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
