// Whether a piece of interpreter code plainly changes nothing. When in doubt it does not.
import { STRINGS } from './code-calls.ts';
import { isOnlyGap } from './marks.ts';
import { lists } from './program.ts';

export function languageOf(program: string, code: string): string {
  const name = `${/^#!.*/.exec(code)?.[0] ?? ''} ${program}`;
  if (/\b(python|pypy|py\b)/.test(name)) return 'python';
  if (/\b(node|nodejs|bun|deno|tsx|ts-node)\b/.test(name)) return 'node';
  return /\b(perl|ruby)/.exec(name)?.[1] ?? 'other';
}

const PYTHON_MODULES =
  'json sys re math collections itertools functools datetime time string textwrap base64 hashlib statistics random uuid csv pprint platform decimal fractions unicodedata struct binascii difflib ast glob fnmatch html urllib.parse tomllib yaml os os.path pathlib';

/** Python cannot run a plain string without a name that is refused below. Modes of `open` are kept, and f-strings. */
function withoutPlainStrings(code: string): string {
  let isNested = false;
  const stripped = code.replace(
    new RegExp(`#.*|(\\b[a-zA-Z]{1,2})?(?:${STRINGS.source})`, 'g'),
    (text, prefix = '') => {
      if (!/[ft]/i.test(prefix)) return text[0] === '#' ? '' : /^.r[bt]?.$/.test(text) ? text : "''";
      isNested ||= text.split('{').length !== text.split('}').length;
      return text;
    },
  );
  return isNested ? code : stripped;
}

function isPurePython(source: string): boolean {
  const code = withoutPlainStrings(source);
  const imports = [...code.matchAll(/\bfrom\s+(\S+)\s+import\b|\bimport\b([^;\n]*)/g)];
  const modules = imports.flatMap(([, from, names = '']) =>
    from ? [from === 'os' ? '' : from] : names.split(',').map((name) => name.trim()),
  );
  if (!modules.every((name) => lists(PYTHON_MODULES, name))) return false;
  const rest = code
    .replace(/\bimport\b[^;\n]*/g, '')
    .replace(/\bos\.(path\.(?!os)|environ\b|getenv\b|getcwd\b|listdir\b|walk\b|stat\b|sep\b)/g, '')
    .replace(
      /(?<!\w|\.\s{0,8})open(?=\((?:[^(),*]|\([^()]{0,200}\)){1,400}(, ?['"]r[bt]?['"])?(, ?(encoding|errors|newline) ?= ?['"][\w-]*['"])*\))/g,
      '',
    )
    .replace(/\bsys\.std(out|err)\.write\b|\bre\.compile\b|\b__name__\b|\b__version__\b/g, '');
  const usesPaths = modules.includes('pathlib') && /\.(replace|rename|copy\w*|move\w*)\b/.test(rest);
  return (
    !usesPaths &&
    !/__|\b(os|open|exec|eval|compile|getattr|globals|locals|vars|breakpoint|modules|unsafe_load\w*|Loader|UnsafeLoader|write\w*|unlink|rmdir|mkdir|touch|l?chmod|\w+link_to)\b/.test(
      rest,
    )
  );
}

function isPureNode(code: string): boolean {
  const rest = code
    .replace(/\brequire\((['"])((node:)?(fs|path|os|util|url|crypto|assert)|[^'"]+\.json)\1\)/g, 'module_')
    .replace(/\bprocess\.(std(out|err)\.write|stdin|argv|env|versions?|platform|arch|exit|cwd|execPath)\b/g, '');
  return !/\]\s*\(|\b(require|import|eval|Function|constructor|process|global|globalThis|module|fetch|Bun|Deno|Worker|WebSocket|child_process|https?|net|vm|cluster|repl|sqlite|v8|worker_threads|(f|l)?(write|append|unlink|rm|mkdir|mkdtemp|rename|copy|cp|truncate|chmod|chown|link|symlink|utimes|open|createWrite)\w*)\b/.test(
    rest,
  );
}

const PERL_EFFECTS =
  /`|\$\^I|\/[a-z]*ee|\b(open|sysopen|dbmopen|system|exec|qx|readpipe|fork|syscall|kill|unlink|rename|mkdir|rmdir|link|symlink|chmod|chown|utime|truncate|eval|require|use|do|ARGV|socket)\b/;
const RUBY_EFFECTS =
  /`|%x|\$-i|\b(File|FileUtils|IO|Dir|Pathname|Process|Kernel|Object|ARGF|open|reopen|system|exec|spawn|fork|syscall|\w*eval|\w*send\w*|method|require\w*|load|autoload)\b/;

export function isPure(language: string, code: string): boolean {
  if (isOnlyGap(code.trim())) return false;
  if (language === 'python') return isPurePython(code);
  if (language === 'node') return isPureNode(code);
  return language === 'perl' ? !PERL_EFFECTS.test(code) : language === 'ruby' && !RUBY_EFFECTS.test(code);
}
