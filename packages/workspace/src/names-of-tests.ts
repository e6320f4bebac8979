// Which file a test is about, as far as names tell.
import { posix } from 'node:path';

const bareName = (path: string): string =>
  posix
    .basename(path)
    .replace(/\..*/, '')
    .replace(/^(test[_-]|Test(?=[A-Z]))|[_-](tests?|spec)$|(?<=.)(Tests?|IT|Spec)$/, '');

const folded = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** The name that a file shares with its tests: `cart` for cart.ts, cart/index.ts, test_cart.py and CartTest.java. */
export function stemOf(path: string): string {
  const name = bareName(path);
  const standsForFolder = /^(index|mod|__init__|lib|tests?)$/.test(name) && path.includes('/');
  return folded(standsForFolder ? posix.basename(posix.dirname(path)) : name);
}

/** A test belongs to a file when it is named after it or its folder, or lies beside it. */
export function isTestOf(test: string, path: string): boolean {
  const folder = posix.dirname(path);
  if (posix.dirname(test).replace(/\/(__tests__|__snapshots__|testdata)(\/.*)?$/, '') === folder) return true;
  const [name, ofTest] = [folded(bareName(path)), bareName(test).toLowerCase()];
  const isNamedFor = (word: string): boolean => word.length > 1 && ofTest.split(/[_-]/).includes(word);
  return stemOf(test) === stemOf(path) || folded(ofTest) === name || [name, posix.basename(folder)].some(isNamedFor);
}
