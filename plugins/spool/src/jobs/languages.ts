// How each language is run. Code starts in the project's folder, and its imports are found from there.
import { Script } from 'node:vm';

export interface Sources {
  /** The code as a file, and where a compiler puts its program. */
  file: string;
  binary: string;
  code: string;
}

export interface Language {
  file: string;
  /** The first that is installed is used. Each gives the arguments to call it with. */
  tools: Record<string, (sources: Sources) => string[]>;
  /** The tool reads the code from stdin, which is what makes relative imports start from the project. */
  piped?: boolean;
  compiled?: boolean;
  /** The shell command that the gates are shown. By default, a program that cannot be looked into. */
  asCommand?(code: string): string;
}

const quoted = (code: string): string => `'${code.replaceAll("'", "'\\''")}'`;
export const asNodeCommand = (code: string): string => `node -e ${quoted(code)}`;

/** Agents mix `require` with top-level `await`, which neither kind of module takes by itself. */
const WITH_REQUIRE = `data:text/javascript,import{createRequire as c}from'node:module';globalThis.require=c(process.cwd()+'/')`;

function nodeArguments({ code }: Sources): string[] {
  try {
    new Script(code);
    return ['--input-type=commonjs', '-'];
  } catch {
    return ['--import', WITH_REQUIRE, '--input-type=module', '-'];
  }
}

const denoArguments = (): string[] => ['run', '--quiet', '--allow-all', '--ext=ts', '-'];
const pythonArguments = (): string[] => ['-u', '-B', '-'];
const compiling =
  (...flags: string[]) =>
  ({ file, binary }: Sources) => [file, '-o', binary, ...flags];
const each = (names: string[], args: Language['tools'][string]): Language['tools'] =>
  Object.fromEntries(names.map((name) => [name, args]));

export const LANGUAGES: Record<string, Language> = {
  nodejs: { file: 'job.js', piped: true, tools: { [process.execPath]: nodeArguments }, asCommand: asNodeCommand },
  python: {
    file: 'job.py',
    piped: true,
    tools: each(process.platform === 'win32' ? ['python', 'py'] : ['python3', 'python'], pythonArguments),
    asCommand: (code) => `python3 -c ${quoted(code)}`,
  },
  bash: { file: 'job.sh', tools: { bash: ({ file }) => [file] }, asCommand: (code) => code },
  typescript: {
    file: 'job.mts',
    tools: {
      tsx: ({ file }) => [file],
      bun: ({ file }) => ['run', file],
      deno: ({ file }) => ['run', '--quiet', '--allow-all', file],
    },
    asCommand: asNodeCommand,
  },
  deno: { file: 'job.ts', piped: true, tools: { deno: denoArguments }, asCommand: asNodeCommand },
  go: { file: 'main.go', compiled: true, tools: { go: ({ file, binary }) => ['build', '-o', binary, file] } },
  rust: { file: 'main.rs', compiled: true, tools: { rustc: compiling('--edition', '2021') } },
  c: { file: 'main.c', compiled: true, tools: each(['cc', 'gcc', 'clang'], compiling('-I.', '-lm')) },
  cpp: { file: 'main.cpp', compiled: true, tools: each(['c++', 'g++', 'clang++'], compiling('-I.', '-std=c++17')) },
  java: { file: 'Main.java', tools: { java: ({ file }) => [file] } },
};

const ALIASES: Record<string, string> = {
  node: 'nodejs',
  js: 'nodejs',
  javascript: 'nodejs',
  py: 'python',
  sh: 'bash',
  ts: 'typescript',
  'c++': 'cpp',
};

export function languageOf(kind: string): Language | undefined {
  const name = Object.hasOwn(ALIASES, kind) ? (ALIASES[kind] ?? kind) : kind;
  return Object.hasOwn(LANGUAGES, name) ? LANGUAGES[name] : undefined;
}
