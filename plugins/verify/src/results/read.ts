import { readGo } from './go.ts';
import { readJunit } from './junit.ts';
import { SUMMARY_READERS } from './summaries.ts';
import { sum, type Tally } from './tally.ts';
import { readNodeTest, readTap } from './tap.ts';

/** What turbo and pnpm put before each line of a package's output. */
const PACKAGE_PREFIX = /^[\w@./-]+[: ]test(?::[\w-]+)?: ?/gm;
/** A minified bundle in a stack trace would make every pattern slow. */
const LONG_LINE = /^(?!\{"|<)(.{2000}).+$/gm;

/** The tests that a check's output reports, from every runner in it. Undefined when it reports none. */
export function readTally(raw: string): Tally | undefined {
  const output = raw.replace(LONG_LINE, '$1').replace(PACKAGE_PREFIX, '');
  const named = sum([readNodeTest, readGo, ...SUMMARY_READERS].map((read) => read(output)));
  // These come last, since a runner may print one of them beside its own summary.
  return named ?? readTap(output) ?? readJunit(raw);
}
