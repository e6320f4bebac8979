// Programs that show, search and transform text.
import type { Program } from '../program.ts';
import { READ, SHOW, type Table, UNKNOWN } from './rows.ts';

const search = (valued: string, silent: string): Program => ({
  ...SHOW,
  first: 'text',
  valued: `-e -f -m -A -B -C --regexp --file --max-count --after-context --before-context --context ${valued}`,
  when: {
    '-e -f --regexp --file': { first: 'show' },
    [`-l -c -q --files-with-matches --files-without-match --count --quiet ${silent}`]: { first: 'text', each: 'text' },
    '--pre --pager --hostname-bin': UNKNOWN,
  },
});

export const text = (): Table => ({
  'cat tac nl rev bat batcat more zcat gzcat bzcat xzcat lzcat zstdcat pv zless zmore strings od hexdump hd column fold fmt pr expand unexpand paste join comm colrm col':
    SHOW,
  'head tail ghead gtail': { ...SHOW, valued: '-n -c -s --lines --bytes --pid' },
  'grep egrep fgrep ggrep zgrep zegrep zfgrep bzgrep xzgrep pcregrep pcre2grep rgrep agrep pdfgrep': search(
    '-d -D --include --exclude --exclude-dir',
    '-L -r -R --recursive',
  ),
  'rg ag ack': search(
    '-g -t -T -r -j -M -E --glob --iglob --type --type-not --replace --max-depth --sort --color',
    '--files',
  ),
  'ls gls dir vdir exa eza lsd wc stat gstat du df basename dirname realpath readlink greadlink pathchk namei test [ false tr seq yes expr bc factor numfmt sleep wait exit return break continue cmp sum cksum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum shasum tsort look locate mlocate mdfind mdls lsattr getfacl tokei diffstat envsubst base32 basenc':
    READ,
  'sed gsed': {
    reader: 'sed',
    valued: '-e -f -l --expression --file --line-length',
  },
  'awk gawk mawk nawk': {
    reader: 'awk',
    valued: '-F -v -f -e -i -l -E --field-separator --assign --file --source --include --load --exec',
    ordered: true,
  },
  'find gfind': { reader: 'find' },
  'fd fdfind': { reader: 'fd' },
  cut: { ...SHOW, valued: '-b -c -d -f --delimiter --fields' },
  'sort gsort': {
    ...SHOW,
    valued: '-k -t -S -T --key --field-separator',
    options: { '-o --output': 'edit' },
    when: { '--compress-program': UNKNOWN },
  },
  uniq: { ...SHOW, last: 'edit', valued: '-f -s -w --skip-fields --skip-chars --check-chars' },
  'diff colordiff diff3 zdiff wdiff delta difft': { ...SHOW, valued: '-x -X -I -U -C -W -L --label --exclude' },
  'jq gojq': { ...SHOW, first: 'text', valued: '--indent -L' },
  yq: {
    ...SHOW,
    first: 'text',
    valued: '-o -p -I',
    when: {
      '-i --inplace --in-place': { each: 'text', last: 'edit', unlisted: true, effect: 'write' },
      '-s --split-exp': UNKNOWN,
    },
  },
  less: { ...SHOW, options: { '-o -O --log-file': 'generate' } },
  tree: { ...READ, valued: '-L -P -I', options: { '-o': 'generate' }, when: { '-R': UNKNOWN } },
  file: { ...READ, when: { '-C --compile': UNKNOWN } },
  xxd: { ...SHOW, last: 'edit', longFlags: true, valued: '-c -g -l -s -o -n -cols -len' },
  'base64 iconv shuf sdiff': { ...SHOW, options: { '-o --output': 'edit' } },
  xmllint: {
    ...SHOW,
    longFlags: true,
    valued: '--xpath --schema',
    options: { '-o --output -output': 'generate' },
    when: { '--shell': UNKNOWN },
  },
  'cloc scc': { ...READ, options: { '-o --out --output --report-file': 'generate' } },
  sponge: { effect: 'write', each: 'edit' },
  sd: { effect: 'read', reader: 'sd', valued: '-f -n --flags --max-replacements' },
  'dos2unix unix2dos': { ...READ, each: 'generate' },
  'ed ex vi vim nvim nano emacs': { ...UNKNOWN, each: 'edit', valued: '-c -S -u -p --cmd --eval -l -f' },
  'ast-grep sg': {
    ...READ,
    when: { '-U --update-all -i --interactive': UNKNOWN },
    matching: { '^(new|test)\\b': UNKNOWN },
  },
});
