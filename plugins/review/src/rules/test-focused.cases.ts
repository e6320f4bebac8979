import { js, testRule } from '../../test/rule-table.ts';

const became = (to) => ({
  'a.test.js': `-it('adds', () => {\n+${to} () => { «high»\n  expect(add(1, 2)).toBe(3);\n});`,
});

testRule('test_focused', {
  valid: {
    'a focus that is lifted': { 'a.test.js': "-it.only('a', () => f());\n+it('a', () => f());" },
    'a method that is called only': js("+cart.only('books', () => {});\nexpect(total(cart)).toBe(3);"),
    'a function that is called fit': { 'src/model.js': "+fit('line', () => points);" },
    'a test in a string': js("+lint(`it.only('a', () => {})`);"),
  },
  invalid: {
    '.only': became("it.only('adds',"),
    fit: became("fit('adds',"),
    'an option': became("it('adds', { only: true },"),
    '.only.each': became("it.only.each([1])('adds',"),
    'a new test': { 'a.test.js': "it('a', () => f());\n+test.only('b', () => g()); «high»" },
    'a suite': {
      'a.spec.tsx': "-describe('m', () => {\n+describe.only('m', () => { «high»\nit('a', () => f(<A />));\n});",
    },
    Ginkgo: {
      'a_test.go':
        'package a\nimport . "github.com/onsi/ginkgo"\nvar _ = Describe("m", func() {\n-It("a", func() { F() })\n+FIt("a", func() { F() }) «high»\n})',
    },
  },
});
