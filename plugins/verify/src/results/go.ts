import { captures, type Reader } from './tally.ts';

const PACKAGE_LINE = /^(?:ok {2}|FAIL|\? {3})\t\S+[\t ]/m;

/** Go reports a package whose tests never started as one failure. */
export const isUnbuiltPackage = (failure: string): boolean => /^\S+ \[(?:build|setup) failed\]$/.test(failure);

/** `go test -json` wraps each line of the verbose output in an event. */
function plain(output: string): string {
  return output.replace(/^\{"(?:Time|Action|ImportPath)":.*\}\n?/gm, (line) => {
    try {
      return JSON.parse(line).Output ?? '';
    } catch {
      return line;
    }
  });
}

export const readGo: Reader = (raw) => {
  const output = plain(raw);
  if (!PACKAGE_LINE.test(output)) return undefined;
  const results = [...output.matchAll(/^ *--- (PASS|FAIL|SKIP): (\S+) \(/gm)].map(([, result, name = '']) => ({
    result,
    name,
  }));
  const parents = new Set(results.map(({ name }) => name.slice(0, Math.max(name.lastIndexOf('/'), 0))));
  const withResult = (wanted: string): string[] =>
    results.filter(({ result, name }) => result === wanted && !parents.has(name)).map(({ name }) => name);
  const failing = results.filter(({ result }) => result === 'FAIL').map(({ name }) => name);
  const failures = [
    ...failing.filter((name) => !failing.some((other) => other.startsWith(`${name}/`))),
    ...captures(output, /^FAIL\t(.+)$/gm).filter(isUnbuiltPackage),
  ];
  // Without -v, a package that ran tests is all that can be counted.
  const passed = /^=== RUN/m.test(output)
    ? withResult('PASS').length
    : captures(output, /^ok {2}\t(?!.*\[no tests to run\])(\S+)/gm).length;
  return { passed, failed: failures.length, skipped: withResult('SKIP').length, failures };
};
