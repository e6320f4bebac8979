import { split } from './split.js';

export function receipt(cents, names) {
  const shares = split(cents, names.length);
  return names.map((name, index) => `${name}: ${(shares[index] / 100).toFixed(2)}`).join('\n');
}
