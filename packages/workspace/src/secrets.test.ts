import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { read, scratchFolder } from '#rig/scratch.ts';
import { findSecrets, learnSecrets, redact, runCommand, Workspace, writeAtomically } from './index.ts';

const lines = (text) => text.raw[0].trim().split(/\n\s*/);
afterEach(() => learnSecrets(scratchFolder(), {}));

/** `§` stands for the secret. */
const PLACES = lines`
  PGPASSWORD=§ psql -h db
  export MYSQL_PWD='§'; make
  STRIPE_KEY="§" npm test
  curl -u admin:§ https://example.invalid
  curl -sSu 'admin:§' https://example.invalid
  curl --user=admin:§ https://example.invalid
  curl -H "Authorization: token §" https://example.invalid
  curl -H 'X-Api-Key: §' https://example.invalid
  curl "https://example.invalid/?a=1&access_token=§&b=2"
  curl -d '{"user":"a","password":"§"}' https://example.invalid
  deploy --password § --yes
  deploy --client-secret=§
  deploy --api-key "§"
  mysql -uroot -p§ shop
  mysqldump -h db -p'§' shop
  sshpass -p § ssh db
  docker login -u me -p § example.invalid
  redis-cli -h db -a § ping
  psql "host=db password=§ user=me"
  psql postgres://me:§@db/x
  psql -c "alter role me with password '§'"
  Server=db;Uid=me;Pwd=§;
  openssl rsa -passin pass:§ -in a.pem
  { host: 'db', apiKey: '§' }
`;

test.for(PLACES)('%s', (place) => {
  fc.assert(
    fc.property(fc.stringMatching(/^q[a-zA-Z]{7,20}[0-9]{0,3}$/), (value) => {
      const text = place.replace('§', value);
      expect(redact(text)).toBe(place.replace('§', '[redacted]'));
      expect(JSON.parse(redact(JSON.stringify({ text, more: 1 })))).toEqual({ text: redact(text), more: 1 });
    }),
    { numRuns: 5 },
  );
});

test.for([
  ['ghp_', 'a1'.repeat(18), true],
  ['hf_', 'aB'.repeat(17), true],
  ['dckr_pat_', 'a1-'.repeat(9), true],
  ['SG.', `${'a'.repeat(22)}.${'b'.repeat(43)}`, true],
  ['acme_live_', 'aB3'.repeat(11), false],
])('a token that starts with %s', ([prefix, rest, isKnown]) => {
  expect(redact(`got ${prefix}${rest}.`)).toBe('got [redacted].');
  expect(findSecrets(prefix + rest).some(({ certain }) => certain)).toBe(isKnown);
});

test.for(lines`
  the token is read from $TOKEN
  PGPASSWORD=$DB_PASSWORD psql && API_TOKEN="$(cat t)" make
  PGPASSWORD=postgres psql
  docker login --password-stdin -u me
  mysql -u root -p shop
  mkdir -p src/token && git push -u origin a:b
  docker run -u 1000:1000 -p 80:80 web
  connect(password=password, token=token)
  not ok 3 - password: rejects short ones
  {"input_tokens":123456,"token": 1234567}
  src/auth/use_refreshTokenWhenTheSessionHasExpired2Times.ts
  toolu_01A09q90qw90lq917835lq9aB3aB3aB3aB3
`)('kept: %s', (text) => expect(redact(text)).toBe(text));

test('redacting leaves JSON whole', () => {
  const piece = fc.constantFrom(...PLACES.flatMap((place) => place.split('§')), '"', "'", '\\', '\n', 'abcdef12', ' ');
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(Object.keys(JSON.parse(redact(JSON.stringify({ a, b }))))).toEqual(['a', 'b']);
    }),
    { numRuns: 1000 },
  );
});

describe('known values', () => {
  const project = () =>
    scratchFolder({
      '.env.local':
        '\ufeffDB_PASSWORD=walrus # ours\r\nexport PARTNER="orchid-lantern-42"\r\nURL=https://me:p4ss.word@db/x\r\nAPP=shopfront\r\nAPP_SECRET=shopfront\r\nSMTP_PASS=replace-this\r\n',
      '.env.example': 'SMTP_PASS=replace-this\n',
      'apps/a/b/.env': 'SIGNING_KEY=deep/inside+the=tree\n',
    });

  test('are hidden wherever they stand, and a mere word is not cut out of a path', () => {
    learnSecrets(project(), { CI_JOB_TOKEN: 'fromtheenvironment', EDITOR: 'some-long-editor' });
    expect(redact("expected 'walrus', got orchid-lantern-42, p4ss.word and xfromtheenvironmentx")).toBe(
      "expected '[redacted]', got [redacted], [redacted] and x[redacted]x",
    );
    expect(redact(`${encodeURIComponent('deep/inside+the=tree')} ${btoa('fromtheenvironment')}`)).toBe(
      '[redacted] [redacted]',
    );
    const open = 'src/walrus/a.ts walrus.ts shopfront replace-this some-long-editor';
    expect(redact(open)).toBe(open);
  });

  test("leave a record, and never a copy or the user's own file", () => {
    const root = project();
    learnSecrets(root, {});
    const text = JSON.stringify({ said: 'a\nwalrus' });
    writeAtomically(join(root, '.keelson/state/a.json'), text);
    writeAtomically(join(root, '.keelson/state/copy.json'), Buffer.from(text));
    writeAtomically(join(root, 'settings.json'), text);
    expect(
      ['.keelson/state/a.json', '.keelson/state/copy.json', 'settings.json'].map((path) => read(root, path)),
    ).toEqual(['{"said":"a\\n[redacted]"}', text, text]);
  });

  test.skipIf(process.platform === 'win32')("leave a command's output, with the secrets of the command", async () => {
    const root = project();
    learnSecrets(root, {});
    const command = `API_TOKEN=marmalade sh -c 'echo "$API_TOKEN"'; cut -d= -f2- apps/a/b/.env`;
    await runCommand(new Workspace(root), { command, outputFile: join(root, 'out'), timeoutMs: 10_000 });
    expect(read(root, 'out')).toBe('[redacted]\n[redacted]\n');
  });
});
