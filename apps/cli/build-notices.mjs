// The licences of the libraries that the command bundles, which ask that their notice goes with each copy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `files` are absolute paths of everything that went into the command. */
export function notices(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []));
  const entries = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}\n`;
  });
  return entries.sort().join(`\n${'-'.repeat(80)}\n\n`);
}
