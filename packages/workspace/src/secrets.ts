export interface Secret {
  kind: string;
  /** True for a provider's own token format, false for a guess from the name beside it. */
  certain: boolean;
  start: number;
  end: number;
}

/** The secret is a pattern's last group, or its whole match. Every pattern is linear in the length of the text. */
const PATTERNS: [kind: string, certain: boolean, pattern: RegExp][] = [
  ['private key', true, /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\w\s+/=:,\\]|-(?!----)){40,}/g],
  ['AWS access key', true, /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ['GitHub token', true, /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g],
  ['GitLab token', true, /\bglpat-[\w-]{20,}/g],
  ['Slack token', true, /\bxox[abprs]-[\w-]{20,}/g],
  ['Stripe key', true, /\b[sr]k_live_[A-Za-z0-9]{16,}/g],
  ['API key', true, /\bsk-(?:(?:ant|proj|svcacct)-[\w-]{20,}|[A-Za-z0-9]{32,})/g],
  ['Google API key', true, /\bAIza[\w-]{35}/g],
  ['npm token', true, /\bnpm_[A-Za-z0-9]{36}/g],
  ['JSON web token', false, /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}/g],
  ['password in a URL', false, /:\/\/[^\s:/@]{0,100}:([^\s/@$]{1,200})(?=@)/g],
  ['authorization header', false, /\b(?:Bearer|Basic) (?=[\w+/.~=-]{0,200}[\d=])([\w+/.~=-]{16,})/g],
  [
    'credential',
    false,
    /(?:password|passwd|secret|token|api[_-]?key|access[_-]?key|secret[_-]?key)["']? ?(?:=|:|is ) ?["']?(?=[^\s"']{0,100}\d)([^\s"'`$(){}<>,;&]{6,})/gi,
  ],
];

/** Most texts have none of these, and are spared compiling the patterns above. */
const CLUES =
  /-----|AKIA|ASIA|gh[pousr]_|_pat_|glpat|xox|k_live|sk-|AIza|npm_|eyJ|@|bearer|basic|pass|secret|token|key/i;

/** In order of position, without overlaps. */
export function findSecrets(text: string): Secret[] {
  if (!CLUES.test(text)) return [];
  const found = PATTERNS.flatMap(([kind, certain, pattern]) =>
    [...text.matchAll(pattern)].map((match) => {
      const end = match.index + match[0].length;
      return { kind, certain, start: end - (match[1] ?? match[0]).length, end };
    }),
  ).sort((a, b) => a.start - b.start);
  const secrets: Secret[] = [];
  for (const secret of found) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}

export function redact(text: string): string {
  let result = '';
  let from = 0;
  for (const { start, end } of findSecrets(text)) {
    result += `${text.slice(from, start)}[redacted]`;
    from = end;
  }
  return result + text.slice(from);
}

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
