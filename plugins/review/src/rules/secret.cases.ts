import { expect, test } from 'vitest';
import { reviewOf, testRule } from '../../test/rule-table.ts';

// Put together here, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'q7Lm2Xc9Vb4Nz8Kd1Fs6Hj3Rt5Wy0PaEuGiO'].join('_');
const RANDOM = 'q7Lm2Xc9Vb4Nz8Kd1Fs6Hj3R';
const key = (mark) =>
  ['+-----BEGIN RSA PRIVATE', ` KEY----- ${mark}\n+${RANDOM.repeat(3)}\n+-----END RSA PRIVATE KEY-----`].join('');

testRule('secret', {
  valid: {
    'a value from the environment': { 'a.js': '+const token = process.env.API_TOKEN_V2;' },
    'a name that holds a digit': { 'a.py': '+token = oauth2_access_token_value' },
    'a password in a test': { 'a.test.js': `+login({ password: '${RANDOM}' });` },
    'a local database': { 'a.yml': '+url: postgres://app:app123@localhost:5432/app' },
    'a token that only moved': { 'a.js': `f();\n-use('${TOKEN}');`, 'b.js': `+use('${TOKEN}');` },
    'a hash in a lockfile': { 'yarn.lock': `+token: ${RANDOM}` },
  },
  invalid: {
    "a provider's token": { 'a.go': `package a\n+const t = "${TOKEN}" «high»` },
    'one in a test or a document': { 'a.test.js': `+use('${TOKEN}'); «high»`, 'README.md': `+Use ${TOKEN}. «high»` },
    'a private key': { 'deploy.pem': key('«high»') },
    'a random value beside a telling name': { '.env': `+API_KEY=${RANDOM} «high»` },
    'a password in a URL': { 'a.py': `+URL = "postgres://app:${RANDOM}@db.shop.internal/app" «high»` },
    'a key for tests, as a doubt': { 'testdata/server.key': key('«medium»') },
    'an example, as a doubt': { 'a.js': `+const id = '${['AKIA', 'IOSFODNN7EXAMPLE'].join('')}'; «medium»` },
  },
});

test('no finding repeats a secret', async () => {
  const { findings } = await reviewOf({
    'a.test.js': `it('a', () => {\n-expect(f()).toBe('a');\n+expect(f()).toBe('${TOKEN}');\n});`,
  });
  expect(findings.map(({ code }) => code)).toEqual(['secret', 'expected_changed']);
  expect(JSON.stringify(findings)).not.toContain(TOKEN.slice(0, 12));
});
