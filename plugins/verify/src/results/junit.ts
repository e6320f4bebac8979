import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '@keelson/workspace';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { type Reader, sum, type Tally } from './tally.ts';

const USUAL_PLACES = [
  '.',
  'reports',
  'test-results',
  'test-reports',
  'target/surefire-reports',
  'target/failsafe-reports',
  'build/test-results/test',
];
const MAX_REPORT_BYTES = 50 * 1024 * 1024;

const childrenOf = (element: XmlElement): XmlElement[] => element.children.filter((node) => node instanceof XmlElement);

function casesIn(element: XmlElement): Partial<Tally>[] {
  if (element.name !== 'testcase') return childrenOf(element).flatMap(casesIn);
  const marks = childrenOf(element).map(({ name }) => name);
  if (marks.includes('skipped')) return [{ skipped: 1 }];
  if (!marks.includes('failure') && !marks.includes('error')) return [{ passed: 1 }];
  const { classname, name } = element.attributes;
  return [{ failed: 1, failures: [[classname, name].filter(Boolean).join('.')] }];
}

/** Reads a report from a file's text, or from among a command's other output. Counts cases: totals often lie. */
export const readJunit: Reader = (text) => {
  const start = text.search(/^(?:<\?xml[^>]*>)?\s{0,8}<testsuites?[\s/>]/m);
  if (start < 0) return undefined;
  const closing = Math.max(text.lastIndexOf('</testsuites>'), text.lastIndexOf('</testsuite>'));
  const xml = text.slice(start, text.indexOf('>', Math.max(closing, text.indexOf('<testsuite', start))) + 1);
  try {
    // Runners copy the tests' own output into the report, with control characters that XML forbids.
    const { root } = parseXml(xml.replace(/[^\P{Cc}\t\n\r]/gu, ''), { ignoreUndefinedEntities: true });
    return root ? sum([{}, ...casesIn(root)]) : undefined;
  } catch {
    return undefined;
  }
};

/** XML files by path, each with a mark that changes when it is written. */
export type Reports = Map<string, string>;

/** `named` are files or folders. Each of `modules` is searched in the usual places. */
export function findReports(root: string, modules: string[], named: string[]): Reports {
  const places = [...modules.flatMap((module) => USUAL_PLACES.map((place) => join(module, place))), ...named];
  const reports: Reports = new Map();
  for (const path of places.flatMap((place) => xmlFilesAt(resolve(root, place)))) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isFile() && found.size <= MAX_REPORT_BYTES) reports.set(path, `${found.mtimeMs} ${found.size}`);
  }
  return reports;
}

function xmlFilesAt(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    return readdirSync(path).flatMap((name) => (name.endsWith('.xml') ? join(path, name) : []));
  } catch {
    return [];
  }
}

/** Only what the check itself wrote: a report that was already there says nothing about this tree. */
export const readNewReports = (before: Reports, after: Reports): Tally | undefined =>
  sum([...after].filter(([path, mark]) => before.get(path) !== mark).map(([path]) => readJunit(readText(path) ?? '')));
