// Interpreters, compilers and build tools.
import type { Program } from '../program.ts';
import { CHANGE, DRY, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

const interpreter = (code: string, valued = ''): Program => ({
  reader: 'inline',
  ordered: true,
  valued,
  options: { [code]: 'code' },
});
const COMPILE: Program = { ...CHANGE, options: { '-o': 'generate' } };

export const languages = (): Table => ({
  go: {
    bare: READ,
    longFlags: true,
    options: { '-C': 'folder' },
    commands: {
      'version doc help': READ,
      'list vet': { ...READ, when: { '-vettool -toolexec': UNKNOWN }, matching: { '-mod[= ]mod|(^| )-fix': CHANGE } },
      env: { ...READ, when: { '-w -u': WRITE } },
      build: { ...COMPILE, when: { '-toolexec': UNKNOWN } },
      'fmt fix': { ...CHANGE, when: { '-n': DRY } },
      'get work clean': CHANGE,
      install: WRITE,
      mod: { ...CHANGE, commands: { 'graph why verify': READ } },
      tool: { ...UNKNOWN, commands: { cover: { ...READ, options: { '-o': 'generate' }, when: { '-html': WRITE } } } },
    },
  },
  'python pypy py': { ...interpreter('-c', '-W -X'), reader: 'python' },
  'node nodejs tsx ts-node': interpreter(
    '-e --eval',
    '-r -C --require --import --loader --conditions --input-type --env-file',
  ),
  perl: { reader: 'perl' },
  ruby: { reader: 'perl' },
  php: { ...interpreter('-r', '-d'), when: { '-l': { ...READ, reader: 'none' } } },
  'lua luajit rscript julia osascript elixir': interpreter('-e'),
  deno: {
    commands: {
      eval: { ...READ, first: 'code' },
      fmt: { ...CHANGE, each: 'generate', when: { '--check': DRY } },
    },
  },
  'tsc tsgo vue-tsc': {
    ...CHANGE,
    longFlags: true,
    when: {
      '--noEmit --showConfig --listFilesOnly -v': DRY,
      '--init --incremental -i -b --build --generateTrace': CHANGE,
    },
  },
  'cc c++ gcc g++ clang clang++ gfortran': {
    ...COMPILE,
    matching: {
      '(^| )(-fsyntax-only|-E|-MM?|-dumpversion|-dumpmachine)( |$)|^-v$': DRY,
      '(^| )(-MM?D|-MF|-save-temps)': CHANGE,
    },
  },
  'rustc swiftc as ld nasm kotlinc protoc strip ranlib': { ...COMPILE, matching: { '^(-v?V|--print \\S+)$': DRY } },
  'java javac': { ...UNKNOWN, matching: { '^-version$': READ } },
  cargo: {
    bare: READ,
    commands: {
      'version search help locate-project pkgid verify-project': READ,
      'tree metadata': { ...WRITE, when: { '--locked --frozen --no-deps': READ } },
      fmt: { ...CHANGE, matching: { '(^| )--check( |$)': DRY } },
      'add remove rm update new init clean vendor fetch generate-lockfile': CHANGE,
      'publish yank': { ...UNKNOWN, loses: 'remote', when: { '--dry-run -n --undo': { loses: '' } } },
    },
  },
  rustup: {
    ...WRITE,
    commands: { 'show which check': READ, run: { ...READ, wraps: 1 } },
    matching: { '^\\w+ list': READ },
  },
  dotnet: {
    matching: { '^--(info|list-sdks|list-runtimes)$': READ, '^ef database drop': { loses: 'data' } },
  },
  'swift zig dart flutter': { commands: { version: READ } },
  // A makefile runs `$(shell ...)` even in a dry run, so these are never reads.
  'make gmake cmake ninja meson bazel mvn gradle sbt xcodebuild turbo nx': UNKNOWN,
  'just task': { ...UNKNOWN, matching: { '^(-l|--list|--list-all|--summary)$': READ } },
  'pkg-config llvm-config': READ,
});
