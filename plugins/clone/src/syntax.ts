// Changed files that no longer parse. A grammar lags behind its language, so its word alone is never enough.
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { causeOf, textOf } from '@keelson/plugin-kit';
import { grammarOf, type Node, parseText } from '@keelson/syntax';
import { fileKind, lineOfNonJson, parseJsonc } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Edit } from './view.ts';

export interface Fault {
  line: number;
  cause: string;
}

/** Programs that read a text and run none of it. It parses if any of them says so. */
const PARSERS: [RegExp, ...string[][]][] = [
  [/\.[cm]?js$/, ...['module', 'commonjs'].map((type) => [process.execPath, '--check', `--input-type=${type}`])],
  [/\.pyi?$/, ['python3', '-I', '-S', '-c', 'import ast,sys;ast.parse(sys.stdin.buffer.read(),"stdin")']],
  [/\.go$/, ['gofmt', '-e']],
  [/\.rb$/, ['ruby', '-c']],
  [/\.php$/, ['php', '-n', '-l']],
  [/\.(?:ba)?sh$/, ['bash', '-O', 'extglob', '-n']],
];
const CONFLICT = /^<{7} .*\r?\n[\s\S]*?^={7}\r?\n[\s\S]*?^>{7} /m;
/** Templates, and dialects that keep the extension of another language. */
const IS_DIALECT = /^#!.*\b(?:zsh|fish|ksh)\b|^\s*\{[{%].*[}%]\}\s*$|^\s*<%/m;
/** Type parameters, template strings, `except*` and its bare list, lazy imports, and quotes within an f-string. */
const NEW_PYTHON = /\b(?:type|def|class) \w+\[|\b[tf]r?["']|\bexcept(?:\*| [\w.]+,)|\blazy (?:import|from)/;
const MEANT_TO_FAIL = /invalid|malformed|broken|syntax.?error|(?:^|[/_.-])bad[/_.-]/i;

const near = (text: string, line: number): Fault => ({
  line,
  cause: textOf(messages.syntaxError({ text: text.split('\n')[line - 1]?.trim().slice(0, 80) ?? '' })),
});

/** What the language's own parser prints against the text. Empty if it parses, and undefined if there is no parser. */
function complaintOf(path: string, input: string): string | undefined {
  const [, ...commands] = PARSERS.find(([pattern]) => pattern.test(path)) ?? [];
  let complaint: string | undefined;
  for (const [program = '', ...args] of commands) {
    const env = { ...process.env, NODE_OPTIONS: '', RUBYOPT: '', BASH_ENV: '' };
    const { status, stdout, stderr } = spawnSync(program, args, {
      input,
      env,
      cwd: tmpdir(),
      encoding: 'utf8',
      timeout: 20_000,
    });
    if (status === 0) return '';
    if (status !== null && /error|expected/i.test(stderr + stdout)) complaint ??= stderr + stdout;
  }
  return complaint;
}

const lineIn = (complaint: string): number =>
  Number(/(?:"stdin", line |\[stdin\]:|input>:|^(?:ruby: )?-:|(?:bash:|on) line )(\d+)/m.exec(complaint)?.[1] ?? 1);

function firstError(node: Node): Node {
  const inner = node.children.find((child) => child?.hasError || child?.isMissing);
  return inner ? firstError(inner) : node;
}

function isUnbalanced(root: Node): boolean {
  const count = (...types: string[]): number => root.descendantsOfType(types).filter((node) => !node?.isMissing).length;
  return count('(') !== count(')') || count('[') !== count(']') || count('{', '${', '{|') !== count('}', '|}');
}

async function inProgram(path: string, text: string): Promise<Fault | undefined> {
  const grammar = grammarOf(path);
  const root = grammar && (await parseText(grammar, text));
  const seen = root?.hasError
    ? { line: firstError(root).startPosition.row + 1, isSure: isUnbalanced(root) }
    : undefined;
  // Python's grammar forgives any indentation.
  if (grammar && !seen && grammar !== 'python') return undefined;
  const complaint = complaintOf(path, text);
  if (complaint === undefined) return seen && (seen.isSure || CONFLICT.test(text)) ? near(text, seen.line) : undefined;
  if (!complaint) return undefined;
  // This machine's parser may be older than the project's language, or not know JSX. So it has to agree with the grammar.
  const mayBeNewer =
    /Unexpected token '<'/.test(complaint) ||
    (grammar === 'python' && NEW_PYTHON.test(complaint.split('"stdin"').at(-1) ?? ''));
  if (mayBeNewer) return seen && (seen.isSure || CONFLICT.test(text)) ? near(text, seen.line) : undefined;
  if (grammar && !seen && !/^(?:Indentation|Tab)Error/m.test(complaint)) return undefined;
  return near(text, lineIn(complaint));
}

async function inData(path: string, text: string): Promise<Fault | undefined> {
  try {
    if (/\.ya?ml$/.test(path)) {
      const documents = (await import('yaml')).parseAllDocuments(text, { uniqueKeys: false });
      const error =
        text.includes('{{') && !path.startsWith('.github/') ? undefined : documents.flatMap(({ errors }) => errors)[0];
      return error && near(text, error.linePos?.[0].line ?? 1);
    }
    if (path.endsWith('.toml')) (await import('@keelson/workspace/toml')).parseToml(text, path);
    else parseJsonc(text, path);
    const line = /(?:^|\/)(?:package|composer)\.json$/.test(path) && lineOfNonJson(text);
    return line ? near(text, line) : undefined;
  } catch (error) {
    return near(text, Number(/(?:line |:)(\d+)/.exec(causeOf(error))?.[1] ?? 1));
  }
}

export async function syntaxFault({ path, before, after }: Edit): Promise<Fault | undefined> {
  const isData = /\.(?:jsonc?|ya?ml|toml)$/.test(path);
  if (IS_DIALECT.test(after) && !grammarOf(path)) return undefined;
  if (/@flow\b/.test(after) || (fileKind(path) === 'test' && (isData || MEANT_TO_FAIL.test(path)))) return undefined;
  const faultIn = isData ? inData : inProgram;
  const fault = await faultIn(path, after);
  return fault && before !== undefined && (await faultIn(path, before)) ? undefined : fault;
}
