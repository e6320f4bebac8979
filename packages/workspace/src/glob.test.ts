import { expect, test } from 'vitest';
import { globPattern } from './glob.ts';

test.each([
  [['*.ts'], ['a.ts', 'src/deep/a.ts', '.config/a.ts'], ['a.tsx', 'ats']],
  [['src/*.ts'], ['src/a.ts'], ['src/deep/a.ts', 'lib/src/a.ts']],
  [
    ['./a.js', '/b.js'],
    ['a.js', 'b.js'],
    ['src/a.js', 'src/b.js'],
  ],
  [['**/*.{ts,tsx}'], ['a.ts', 'src/a.tsx'], ['a.js']],
  [['src/api/'], ['src/api/a/b.go'], ['src/apis/a.go']],
  [['src\\api\\**'], ['src/api/a.go'], ['src/a.go']],
  [['src/**', '!**/*.test.ts'], ['src/a.ts'], ['src/a.test.ts', 'a.ts']],
  [['!docs'], ['src/a.ts'], ['docs/a.md']],
  [['Dockerfile'], ['Dockerfile', 'api/Dockerfile'], ['api/Dockerfile.md']],
  [['app/(shop)/**', 'app/[id]/page.tsx'], ['app/(shop)/page.tsx', 'app/[id]/page.tsx'], ['app/shop/page.tsx']],
  [['**/*.+(js|mjs)'], ['src/a.mjs'], ['src/a.ts']],
  [['**/*'], ['a', '.github/a.yml'], []],
])('%j', (globs, named, others) => {
  const pattern = new RegExp(globPattern(globs));
  expect([...named, ...others].filter((path) => pattern.test(path))).toEqual(named);
});

test('globs hold only within the folder that they are read from', () => {
  const pattern = new RegExp(globPattern(['src/**', '*.md'], 'apps/w.b'));
  const paths = ['apps/w.b/src/a.ts', 'apps/w.b/docs/a.md', 'src/a.ts', 'apps/web/a.md'];
  expect(paths.filter((path) => pattern.test(path))).toEqual(paths.slice(0, 2));
});
