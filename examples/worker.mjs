// Stands in for a coding agent. Its first fix is plausible and wrong. Shown the failing test, it writes the right one.
import { readFileSync, writeFileSync } from 'node:fs';

const brief = readFileSync(0, 'utf8');
const extra = brief.includes('two spare cents go to two people')
  ? '(index < spare ? 1 : 0)'
  : '(index === 0 ? spare : 0)';
const [comment] = readFileSync('src/split.js', 'utf8').split('\n');

writeFileSync(
  'src/split.js',
  `${comment}
export function split(cents, people) {
  const share = Math.floor(cents / people);
  const spare = cents % people;
  return Array.from({ length: people }, (_, index) => share + ${extra});
}
`,
);
