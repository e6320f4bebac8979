import { testRule } from '../../test/rule-table.ts';

const NEW = '+export const toCsv = (rows) => rows.join();';

testRule('not_wired', {
  valid: {
    'a function that the product calls': { 'csv.js': NEW, 'cli.js': '+print(toCsv(rows));' },
    'a function that a caller was waiting for': { 'csv.js': NEW, 'cli.js': 'print(toCsv(rows));' },
    "a package's entry": { 'src/csv.js': NEW, 'package.json': '{ "exports": "./dist/csv.js" }' },
    'a module that the entry passes on': {
      'src/csv.js': NEW,
      'src/index.js': "export * from './csv.js';",
      'package.json': '{ "main": "src/index.js" }',
    },
    'a route': { 'app.py': '+@app.get("/csv")\n+def export():\n+    return rows()' },
    "a Go library's export": { 'csv.go': 'package csv\n+func Write() { run() }' },
  },
  invalid: {
    'a function that only its test calls': {
      'csv.js': `+// toCsv joins the rows.\n${NEW} «low»`,
      'csv.test.js': "+it('a', () => { expect(toCsv([])).toBe(''); });",
    },
    Python: { 'jobs.py': '+def export(rows): «low»\n+    return join(rows)' },
    'a Go command': { 'main.go': 'package main\n+func Export() { run() } «low»' },
  },
});
