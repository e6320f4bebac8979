import { all, testRule } from '../../test/rule-table.ts';

const conflict = (mark = '') => all('+', `<<<<<<< HEAD${mark}\na = 1\n=======\na = 2\n>>>>>>> topic`);

testRule('conflict_marker', {
  valid: {
    'an underlined heading': { 'a.rst': '+Options\n+=======' },
    'an example in a code block': { 'a.md': `\`\`\`\n${conflict()}\n\`\`\`` },
    'an example in a string': { 'a.py': `SAMPLE = """\n${conflict()}\n"""` },
    'a fixture': { 'test/fixtures/merge.txt': conflict() },
  },
  invalid: {
    'in code': { 'a.py': conflict(' «high»') },
    'in a document': { 'a.md': `# Title\n${conflict(' «high»')}` },
    'in a lockfile': { 'yarn.lock': conflict(' «high»') },
    'only the last marker': { 'a.go': 'package a\n+>>>>>>> topic «high»' },
  },
});
