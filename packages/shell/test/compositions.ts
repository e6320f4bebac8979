// Harmless commands for a real shell to run. They touch only relative paths in the folder that they start in.
import fc from 'fast-check';

export const START_FILES = { 'a.txt': 'b\na\na\n', 'b c.txt': 'one two\n', 'sub/d.txt': 'deep\n' };

const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text) => `"${text.replace(/[\\"$`]/g, '\\$&')}"`;
const escaped = (text) => (text.includes('\n') ? single(text) : text.replace(/\W/g, '\\$&'));
const ansi = (text) => `$'${text.replace(/[\\']/g, '\\$&').replaceAll('\n', '\\n')}'`;
const split = (text) => single(text.slice(0, 1)) + double(text.slice(1));
const quoting = fc.constantFrom(single, double, escaped, ansi, split, (text) =>
  /^[\w./=-]+$/.test(text) ? text : single(text),
);

/** Argument lists, split at `|`. */
const READS = [
  'cat|a.txt',
  'head|-n|1|b c.txt',
  'grep|-rn|touch out|.',
  'echo|a > out',
  'sed|-n|/w out/p|a.txt',
  'sed|s/a/w out/|a.txt',
  'awk|$1 > "a" { print ($1 > 2) }|a.txt',
  'sort|-r|a.txt',
  'uniq|a.txt',
  'find|.|-name|*.txt|-exec|wc|-l|{}|;',
  'tar|cf|-|sub',
  'gzip|-c|a.txt',
  'perl|-ne|print if /a/|a.txt',
  'git|diff|--no-index|a.txt|b c.txt',
];
const WRITES = [
  'touch|out',
  'mkdir|-p|new/dir',
  'cp|a.txt|sub',
  'mv|a.txt|out',
  'rm|b c.txt',
  'ln|-s|a.txt|out',
  'chmod|+x|a.txt',
  'tee|out',
  'truncate|-s|1|a.txt',
  'dd|if=a.txt|of=out',
  'sed|-i.bak|s/a/z/|a.txt',
  'sed|-n|w out|a.txt',
  'sed|-e|p|-e|s/a/z/w out|a.txt',
  'awk|{ print > "out" }|a.txt',
  'awk|BEGIN { system("touch out") }',
  'awk|{ print $1, ($1 > 2) >> "out" }|a.txt',
  'sort|-ro|out|a.txt',
  'sort|--outp=out|a.txt',
  'uniq|a.txt|out',
  'split|-l|1|a.txt',
  'find|sub|-name|d.txt|-delete',
  'find|sub|-type|f|-exec|cp|{}|out|;',
  'tar|cf|out|sub',
  'gzip|a.txt',
  'perl|-pi|-e|s/a/z/|a.txt',
  'perl|-e|mkdir "out"',
  'git|diff|--no-index|--output=out|a.txt|b c.txt',
  'git|config|-f|out|a.b|c',
];
const PREFIXES = ['', '', 'env ', 'env A=1 ', 'A=1 ', 'command ', 'nice -n 1 ', 'time ', '! ', 'xargs </dev/null '];

const simple = (lists) =>
  fc
    .tuple(fc.constantFrom(...PREFIXES), fc.constantFrom(...lists), fc.array(quoting, { minLength: 8, maxLength: 8 }))
    .map(
      ([prefix, list, quotes]) =>
        prefix +
        list
          .split('|')
          .map((word, at) => quotes[at % 8](word))
          .join(' '),
    );

const reading = fc
  .tuple(simple(READS), fc.constantFrom('', ' 2>&1', ' >/dev/null', ' >&2', ' <a.txt'))
  .map((parts) => parts.join(''));
const writing = fc.oneof(
  { weight: 3, arbitrary: simple(WRITES) },
  fc
    .tuple(simple(READS), fc.constantFrom('>', '>>', '2>', '&>', '>|', '>&', '3<>'))
    .map(([command, sign]) => `${command} ${sign}out`),
);

/** Ways to hold a command `c`, given a harmless neighbour `r`, a quoting `q` and a name `n` for this level. */
const FRAMES = [
  (c, r) => `${r}; ${c}`,
  (c, r) => `${c}\n${r}`,
  (c, r) => `${r} && { ${c}\n}`,
  (c) => `false || { ${c}\n}`,
  (c, r) => `${r} | { ${c}\n} | cat`,
  (c) => `( ${c}\n) & wait`,
  (c) => `echo "$( ${c}\n)"`,
  (c) => `v=$( ${c}\n)`,
  (c) => `echo \`${c.replace(/[\\`$]/g, '\\$&')}\``,
  (c) => `cat <( ${c}\n)`,
  (c) => `: "\${unset:-$( ${c}\n)}"`,
  (c) => `: "\${PWD/x/$( ${c}\n)}"`,
  (c) => `echo $(( $( { ${c}\n} | wc -l) + 1 ))`,
  (c) => `[[ -n $( ${c}\n) ]]`,
  (c) => `list=(a "$( ${c}\n)")`,
  (c) => `export v="$( ${c}\n)"`,
  (c) => `cat <<<"$( ${c}\n)"`,
  (c) => `case "$( ${c}\n)" in *) ;; esac`,
  (c) => `case a in a) ${c}\n;; esac`,
  (c, r) => `if false; then ${r}; else ${c}\nfi`,
  (c) => `for i in 1; do ${c}\ndone`,
  (c) => `echo 1 | while read -r line; do ${c}\ndone`,
  (c, _r, _q, n) => `${n}() { ${c}\n}; ${n}`,
  (c, _r, _q, n) => `cat <<${n}\n$( ${c}\n)\n${n}\n:`,
  (c, _r, _q, n) => `bash <<'${n}'\n${c}\n${n}\n:`,
  (c, _r, q) => `bash -c ${q(c)}`,
  (c, _r, q) => `eval ${q(c)}`,
  (c, _r, q) => `v=${q(c)}; bash -c "$v"`,
  (c, _r, q) => `v=true; if true; then v=${q(c)}; fi; eval "$v"`,
  (c, _r, q) => `printf '%s\\n' ${q(c)} | bash`,
  (c, _r, q) => `( trap ${q(c)} EXIT )`,
  (c, _r, q) => `echo 1 | xargs bash -c ${q(c)}`,
  (c, _r, q) => `find . -maxdepth 0 -exec bash -c 'eval "$1"' _ ${q(c.replaceAll('{}', 'a.txt'))} \\;`,
];

const framed = (leaf) =>
  fc
    .tuple(leaf, fc.array(fc.tuple(fc.constantFrom(...FRAMES), reading, quoting), { minLength: 1, maxLength: 3 }))
    .map(([inner, frames]) => frames.reduce((command, [frame, r, q], at) => frame(command, r, q, `level${at}`), inner));

export const writers = framed(writing);
export const readers = framed(reading);
