// Installs and builds everything. With --quiet, a step's output is shown only if it fails.
import { pnpm } from './tools.mjs';

const quiet = process.argv.includes('--quiet');
const steps = [
  ['Installing', ['install', '--frozen-lockfile', '--config.confirmModulesPurge=false']],
  ['Building', ['exec', 'turbo', 'run', 'build', '--output-logs=errors-only']],
];

for (const [doing, args] of steps) {
  console.log(`${doing}…`);
  const { status, stdout, stderr, error } = pnpm(args, { stdio: quiet ? 'pipe' : 'inherit', encoding: 'utf8' });
  if (status !== 0) {
    console.error([stdout, stderr, error?.message].filter(Boolean).join('\n'));
    process.exit(1);
  }
}
