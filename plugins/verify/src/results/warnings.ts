import type { Verification, WarningClass } from '@keelson/contracts/verify';
import { redact } from '@keelson/workspace';
import type { Options } from '../options.ts';

export type Warning = NonNullable<Verification['warnings']>[number];

const MAX_WARNINGS = 200;

/** The forms in which tools warn. A test whose name only mentions a warning has none of them. */
const WARNING =
  /^(?:# )?(?:\(node:\d+\) (?:\[\w+\] )?\w*Warning:|npm (?:warn|WARN) |\s*\[?WARN(?:ING)?\]?[:\s]|[Ww]arning(?:\[\w+\])?[: ]|\s*\S+:\d+(?::\d+)?: (?:\w*Warning|warning):|\s+\d+:\d+ +warning |A worker process has failed to exit|Jest did not exit)/;

/** The first row that matches decides. */
const CLASSES: [WarningClass, RegExp][] = [
  [
    'NOISE_WARNING',
    /generated \d+ warnings?|\d+ warnings? emitted|new \w+ version|update available|Tests run: \d|^\W*WARN(?:ING)?\W*$/i,
  ],
  [
    'BLOCKING_WARNING',
    /unhandled ?(?:promise|rejection|thread)|unraisable|never awaited|data race|memory leak|MaxListenersExceeded|ResourceWarning|vulnerab|insecure|failed to exit|did not exit|ReturnNotNone/i,
  ],
  ['DEPRECATED_WARNING', /deprecat|\bDEP\d{4}\b|FutureWarning|RemovedIn\w+|will be removed|no longer supported/i],
  [
    'ENVIRONMENT_WARNING',
    /EBADENGINE|unsupported (?:engine|platform)|platform encoding|\blocale\b|(?:env|user|project|global) config|NO_COLOR|\b(?:proxy|network|offline)\b|permission denied|PytestCacheWarning|node_modules missing/i,
  ],
  ['EXPECTED_WARNING', /Experimental\w*Warning|experimental feature/i],
  [
    'FIXABLE_WARNING',
    /\bunused\b|never (?:used|read|constructed)|unreachable|does not need to be|should have an? \w+ case|SyntaxWarning|Pytest(?:UnknownMark|Collection|Config)Warning|MODULE_TYPELESS|unchecked|not wrapped in act|^\d+:\d+ warning |:\d+:\d+: warning:/i,
  ],
];

/** Each distinct warning in a check's output. */
export function warningsIn(output: string): string[] {
  const found = new Set<string>();
  for (const line of output.split('\n')) {
    if (found.size === MAX_WARNINGS) break;
    if (!WARNING.test(line.slice(0, 500))) continue;
    const text = line.slice(0, 1000).replace(/^(?:# )?(?:\(node:\d+\))?/, '');
    found.add(redact(text).replace(/\s+/g, ' ').trim().slice(0, 240));
  }
  return [...found];
}

export function classify(text: string, own: Options['warnings']): Warning {
  const configured = own.find(({ match }) => text.toLowerCase().includes(match.toLowerCase()))?.class;
  return { text, class: configured ?? CLASSES.find(([, pattern]) => pattern.test(text))?.[0] ?? null };
}
