import { defineMessages, type Text } from '@keelson/plugin-kit';
import { findSecrets, type Secret, sha256 } from '@keelson/workspace';
import type { Source } from '../diff/source.ts';
import type { Rule } from '../rule.ts';

const messages = defineMessages('review.secret', {
  added: 'A secret ({kind}) was added. Remove it, read it from the environment, and replace it if it was ever shared.',
  suspected: 'This looks like a secret ({kind}). If it is real, remove it and read it from the environment.',
});

const kinds = defineMessages('review.secret.kind', {
  privateKey: 'private key',
  urlPassword: 'password in a URL',
  header: 'authorization header',
  credential: 'credential',
  webToken: 'JSON web token',
  accessKey: '{provider} access key',
  key: '{provider} key',
  token: '{provider} token',
});

function nameOf(kind: string): Text {
  const provider = kind.replace(/ (access key|key|token)$/, '');
  return (
    Object.values(kinds)
      .map((say) => say({ provider }))
      .find(({ text }) => text === kind) ?? kind
  );
}

const MADE_UP = /example|sample|dummy|fake|placeholder|redacted|change_?me|your[_-]|x{6}|0{8}|\*{3}|\.{3}|<\w+>/i;
const LOCAL_URL = /^@(localhost|127\.|0\.0\.0\.0|\[::1]|[\w-]+[:/\s"']|[\w.-]*\b(example|test|invalid|local)\b)/;
const MIN_GUESSED_LENGTH = 12;

export const secret: Rule = {
  code: 'secret',
  *check({ files }) {
    for (const { path, after } of files) {
      if (after.role === 'foreign' || findSecrets(after.changedText).length === 0) continue;
      let [line, counted] = [1, 0];
      for (const found of findSecrets(after.text)) {
        line += after.text.slice(counted, found.start).split('\n').length - 1;
        counted = found.start;
        const value = after.text.slice(found.start, found.end);
        if (!after.changedWithin(line, line + value.trim().split('\n').length - 1)) continue;
        const severity = severityOf(found, value, after);
        if (!severity || files.some(({ before }) => before.text.includes(value))) continue;
        const message = (severity === 'high' ? messages.added : messages.suspected)({ kind: nameOf(found.kind) });
        yield { file: path, line, severity, message, subject: `${found.kind} ${sha256(value).slice(0, 12)}` };
      }
    }
  },
};

function severityOf(
  { kind, certain, start, end }: Secret,
  value: string,
  source: Source,
): 'high' | 'medium' | undefined {
  const forTests = source.role === 'test' || source.role === 'fixture';
  // Tests of TLS and signatures need keys of their own. A provider's token is live wherever it lies.
  if (kind === 'private key') return value.length < 90 ? undefined : forTests ? 'medium' : 'high';
  if (certain)
    return MADE_UP.test(value) || (source.role !== 'code' && new Set(value.slice(-16)).size < 4) ? 'medium' : 'high';
  if (source.role !== 'code' || MADE_UP.test(value)) return undefined;
  if (kind === 'password in a URL') {
    if (LOCAL_URL.test(source.text.slice(end, end + 100)) || /^(pass(word)?|pwd|secret)$|[{%<]/.test(value)) return;
    return looksRandom(value) ? 'high' : 'medium';
  }
  // In code, a value without quotes is the name of a variable.
  if (source.grammar && kind === 'credential' && !/["'`]/.test(source.text.charAt(start - 1))) return undefined;
  if (value.length < MIN_GUESSED_LENGTH || !/[a-z]/i.test(value)) return undefined;
  const inComment = /^\s*(\/\/|\*|#)/.test(source.text.slice(source.text.lastIndexOf('\n', start) + 1, start));
  return kind === 'credential' && value.length >= 20 && looksRandom(value) && !inComment ? 'high' : 'medium';
}

/** Words and names change between letters, digits and cases a few times. Random text does so all along. */
function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return value.length >= MIN_GUESSED_LENGTH && runs.length >= value.length * 0.3;
}
