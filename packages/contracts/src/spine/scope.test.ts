import { expect, test } from 'vitest';
import { scopeOf, scopeOfPlan } from './scope.ts';

test.for([
  ['src/cart.js', ['src/cart.js', 'test/cart.test.js', 'src/total.test.js', 'yarn.lock'], ['test/user.test.js']],
  ['src', ['src/a.js', 'src/deep/b.js'], ['src2/a.js', 'lib/src/a.js']],
  ['.\\src\\cart\\', ['src/cart/a.js', 'test/cart.test.js'], ['src/carts.js']],
  ['.', ['a.js', 'src/b.js'], []],
  ['src/*.js', ['src/cart.js', 'test/cart.test.js'], ['src/cart.css', 'src/deep/a.js', 'test/user.test.js']],
  ['*.md', ['README.md'], ['docs/a.md']],
  ['**/*.{md,rst}', ['README.md', 'docs/a.rst'], ['a.js']],
  ['app/[id]/page.tsx', ['app/[id]/page.tsx'], ['app/i/page.tsx']],
  ['app/(shop)/[id]/*.tsx', ['app/(shop)/[id]/page.tsx'], ['app/shop/[id]/page.tsx']],
  ['pkg/cart/__init__.py', ['tests/test_cart.py'], ['tests/test_user.py']],
  ['src/main/java/UserStore.java', ['src/test/java/UserStoreIT.java'], ['src/test/java/OrderTest.java']],
  ['lib/user-store.rb', ['test/user_store_test.rb'], ['test/order_test.rb']],
  ['README.md', [], ['a.test.js']],
])('%s covers what it names, with its tests', async ([entry, inside, outside]) => {
  expect((await scopeOf([entry])).outside([...inside, ...outside])).toEqual(outside);
});

test("a file's own entry comes before the folder around it, and a task's files are the plan's", async () => {
  const files = ['src', 'src/a.js'].map((path) => ({ path, why: `for ${path}` }));
  const scope = await scopeOfPlan({ files, tasks: [{ id: 't', subject: 's', files: ['b.js'] }] });
  expect(['src/a.js', 'src/b.js', 'b.js', 'c.js'].map(scope.why)).toEqual(['for src/a.js', 'for src', 's', undefined]);
});
