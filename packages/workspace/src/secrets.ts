import { isWordless, type KnownValues, knownValues } from './known-secrets.ts';
import { isStandIn, LIKELY, PLACES, PRIVATE_KEY, PROVIDERS } from './secret-forms.ts';

interface Span {
  start: number;
  end: number;
}

export interface Secret extends Span {
  kind: string;
  /** True for a provider's own token format, false for a guess from the name beside it. */
  certain: boolean;
}

export const REDACTED = '[redacted]';

/** Most texts have none of these, and are spared compiling the patterns. */
const CLUES = /eyJ|@|bearer|basic|pass|pw|secret|token|key|auth|cred|cookie|sig|identified| -[a-z-]|[_-][a-z\d]{32}/i;
const SHORTEST = 6;

function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map((match) => {
    const end = match.index + match[0].length;
    return { start: end - (match.findLast(Boolean) ?? '').length, end };
  });
}

function merged<Found extends Span>(found: Found[]): Found[] {
  const spans: Found[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}

let prefixed: Record<'kind' | 'prefix' | 'rest', string>[] | undefined;

function tokensIn(text: string): Secret[] {
  if (!/[\w-]{20}/.test(text) || /^[\da-f]+$/.test(text)) return [];
  prefixed ??= PROVIDERS.flatMap(([kind, prefixes, rest]) =>
    prefixes.split(' ').map((prefix) => ({ kind, prefix, rest })),
  );
  return prefixed
    .filter(({ prefix }) => text.includes(prefix))
    .flatMap(({ kind, prefix, rest }) => {
      // In JSON, a line begins after `\n`.
      const pattern = new RegExp(`(?:\\b|(?<=\\\\[nrt]))${prefix.replaceAll('.', '\\.')}${rest}`, 'g');
      return spansOf(text, pattern).map((span) => ({ kind, certain: true, ...span }));
    });
}

/** What is a secret by its form, even in source code. In order of position, without overlaps. */
export function findSecrets(text: string): Secret[] {
  const keys = text.includes('PRIVATE KEY') ? spansOf(text, PRIVATE_KEY) : [];
  const likely = CLUES.test(text) ? LIKELY : [];
  return merged([
    ...keys.map((span) => ({ kind: 'private key', certain: true, ...span })),
    ...tokensIn(text),
    ...likely.flatMap(([kind, pattern]) => spansOf(text, pattern).map((span) => ({ kind, certain: false, ...span }))),
  ]);
}

function inTellingPlaces(text: string): Span[] {
  if (!CLUES.test(text)) return [];
  return PLACES.filter(([clue]) => clue.test(text))
    .flatMap(([, pattern, flags = '']) => spansOf(text, new RegExp(pattern, `g${flags}`)))
    .filter(({ start, end }) => !isStandIn(text.slice(start, end)));
}

/** A run's state is written again and again with the same short strings. */
const harmless = new Set<string>();
const MAX_HARMLESS = { texts: 5_000, length: 300 };

function byForm(text: string): Span[] {
  if (harmless.has(text)) return [];
  const spans = [...findSecrets(text), ...inTellingPlaces(text)];
  if (harmless.size >= MAX_HARMLESS.texts) harmless.clear();
  if (spans.length === 0 && text.length <= MAX_HARMLESS.length) harmless.add(text);
  return spans;
}

function occurrences(text: string, values: KnownValues): Span[] {
  const spans: Span[] = [];
  for (const [value, anywhere] of values) {
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      const end = start + value.length;
      const isPart = () =>
        /(?<!\\)[\w/.-]$/.test(text.slice(Math.max(start - 2, 0), start)) ||
        /^([\w/-]|\.\w)/.test(text.slice(end, end + 2));
      if (anywhere || !isPart()) spans.push({ start, end });
    }
  }
  return spans;
}

/** All that Keelson neither stores nor publishes. What is a secret in `context`, such as the command that printed `text`, is one in `text` too. */
export function hiddenSpans(text: string, context = ''): Span[] {
  if (text.length < SHORTEST) return [];
  const given = hiddenSpans(context)
    .map(({ start, end }) => context.slice(start, end))
    .filter((value) => value.length >= SHORTEST && !isStandIn(value));
  return merged([
    ...byForm(text),
    ...occurrences(text, knownValues()),
    ...occurrences(text, new Map(given.map((value) => [value, isWordless(value)]))),
  ]);
}

/** For text that is kept as it is or not at all: a secret by its form, or by its value here. */
export const holdsSecret = (text: string): boolean =>
  findSecrets(text).length > 0 || occurrences(text, knownValues()).length > 0;

export const redact = (text: string, context?: string): string => without(text, hiddenSpans(text, context));

/** For somebody's work, which may be the only place of a new secret. Those that are known here can be had again. */
export const withoutKnownSecrets = (text: string): string => without(text, merged(occurrences(text, knownValues())));

function without(text: string, spans: Span[]): string {
  let [result, from] = ['', 0];
  for (const { start, end } of spans) {
    result += text.slice(from, start) + REDACTED;
    from = end;
  }
  return result + text.slice(from);
}

/** `JSON.stringify`, with every string redacted. */
export const redactedJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, (_, part) => (typeof part === 'string' ? redact(part) : part), indent);

/** A copy of plain data, with every string redacted. */
export const redactedCopy = <Value>(value: Value): Value => JSON.parse(redactedJson(value));

/**
 * Text without the passwords of its URLs. Over HTTP the user's name goes too, since it is often a token. A password
 * may hold an `@` or `/` that nobody escaped, so everything up to the last `@` of the word counts.
 */
export const withoutPassword = (text: string): string =>
  text
    .replace(/\b([a-z][a-z+]{1,15}:\/\/)([^\s:/@]*)(:\S*)?@/gi, (_, scheme: string, user: string) =>
      user === '' || /^http/i.test(scheme) ? scheme : `${scheme}${user}@`,
    )
    .replace(/([?&](?:password|token|access_token)=)[^\s&]+/gi, '$1');
