// Looks through interpreter code for the files and commands that it names. What it finds is a floor, never a full list.
import { overwrite, remove, show, write } from './files.ts';
import { invoke } from './invoke.ts';
import { gap, isLiteral, plain } from './marks.ts';
import { isPure, languageOf } from './pure-code.ts';
import { type Call, raise, spend, subshell } from './scope.ts';
import { runText } from './walk.ts';

const QUOTED = `"(?:[^"\\\\\\n]|\\\\[^])*"|'(?:[^'\\\\\\n]|\\\\[^])*'`;
const LONGEST_CODE = 200_000;

/** Code with each string replaced by `"N"` and no comments, so that text which only mentions a call is not one. */
function skeletonOf(code: string, language: string): { skeleton: string; strings: string[] } {
  const more =
    language === 'node' ? '`(?:[^`\\\\]|\\\\[^])*`|(?<![:\\\\])//.*|/\\*[^]*?(?:\\*/|$)' : '`[^`]*`|(?<![$\\w])#.*';
  const strings: string[] = [];
  const skeleton = code.replace(
    new RegExp(`(\\b[rbf]{1,2})?("""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${QUOTED}|${more})`, 'g'),
    (_, prefix, text: string) => {
      if (text[0] === '#' || text[0] === '/') return prefix ?? '';
      const size = /^("""|''')/.test(text) ? 3 : 1;
      const holes = prefix?.includes('f') ? /\{[^{}]*\}/g : /[$#]\{[^{}]*\}/g;
      const value = text.slice(size, -size).replace(/\\(["'\\])/g, '$1');
      strings.push(value.replace(holes, (hole) => gap(hole)));
      const slot = `"${strings.length - 1}"`;
      return text[0] === '`' && language !== 'node' ? `system(${slot})` : slot;
    },
  );
  return { skeleton, strings };
}

/** A string or a name, perhaps inside a call that only wraps a path. */
const VALUE = '(?:(?:[\\w.]*(?:Path|expanduser|resolve)|str)\\( ?)?("\\d+"|\\$?[A-Za-z_]\\w*)\\)?';
const CALL = new RegExp(
  `(?:${VALUE}\\.)?\\b(\\w+)(?:\\( ?(?:${VALUE}(?= ?[,)]))?| (?=")${VALUE})(?=([^\\n;]{0,120}))`,
  'g',
);

function scanCalls(call: Call, code: string, language: string): void {
  const { scope } = call;
  const { skeleton, strings } = skeletonOf(code, language);
  const text = skeleton.replace(/[ \t]+/g, ' ').replace(/([(,[])\s+/g, '$1');
  const bindings = [...text.matchAll(new RegExp(`(?<![\\w.])(\\$?\\w+) ?= ?${VALUE} ?(?=[;\\n]|$)`, 'g'))];
  const resolved = (token: string | undefined, before: number): string | undefined => {
    const bound =
      token?.[0] === '"' ? token : bindings.findLast((each) => each[1] === token && each.index < before)?.[2];
    const value = bound?.[0] === '"' ? strings[Number(bound.slice(1, -1))] : undefined;
    return value?.replace(/^~(?=\/|$)/, () => scope.trace.places.home);
  };
  const stringsIn = (part: string) => [...part.matchAll(/"(\d+)"/g)].map((match) => strings[Number(match[1])] ?? '');
  // Matches may overlap, as in `json.load(open(path))` and `Path(path).write_text()`.
  CALL.lastIndex = 0;
  const calls: RegExpExecArray[] = [];
  for (let match = CALL.exec(text); match && spend(scope.trace, 0.5); match = CALL.exec(text)) {
    calls.push(match);
    CALL.lastIndex = match.index + Math.max(match[0].search(/[( ]/), 1);
    if (match[1] && text.startsWith('(', CALL.lastIndex) && match[0].includes(').'))
      CALL.lastIndex = match.index + match[0].lastIndexOf(').');
  }
  for (const { 1: owner, 2: name = '', 3: inBrackets, 4: bare, 5: rest = '', index } of calls) {
    const [subject, first] = [resolved(owner, index), resolved(inBrackets ?? bare, index)];
    const [second] = stringsIn(/^, ?(?:mode ?= ?)?"\d+"/.exec(rest)?.[0] ?? '');
    if (
      /^(system|popen|exec|execSync|shell_exec|run|call|check_call|check_output|Popen|spawn|spawnSync|execFileSync)$/.test(
        name,
      )
    ) {
      const isProcess = !/^(run|call|exec)$/.test(name) || /^(subprocess|sp|cp|child_process|)$/.test(owner ?? '');
      const words = stringsIn(/^,? ?\[("\d+", ?)*"\d+",?\]/.exec(rest)?.[0] ?? '');
      if (isProcess && words.length > 0) invoke(first ? [first, ...words] : words, subshell(scope), undefined, false);
      else if (isProcess && first && !(name === 'exec' && language === 'python')) runText(first, subshell(scope));
    } else if (subject !== undefined) {
      if (/^write_(text|bytes)$/.test(name) || (name === 'open' && /[wax+]/.test(first ?? '')))
        overwrite(call, subject);
      else if (/^read_(text|bytes)$/.test(name)) show(call, subject);
      else if (name === 'unlink') remove(call, subject, false);
      else if (name === 'touch') write(call, subject, 'create');
    } else if (
      /^(rmtree|rm_rf|rm_r|remove_tree|removeSync)$/.test(name) ||
      (/^(rm|rmdir)(Sync)?$/.test(name) && rest.includes('recursive'))
    ) {
      // A path worked out at run time is most often the script's own temp folder; the tree is compared afterwards.
      if (first !== undefined) remove(call, first, true);
    } else if (first === undefined) continue;
    else if (/^(open|fopen|openSync)$/.test(name)) {
      const mode = second ?? 'r';
      if (/^>>?$/.test(first) && second) overwrite(call, second);
      else if (/^a[bt+]*$/.test(mode)) write(call, first, 'append');
      else if (/^([wx][bt+]*|r[bt]?\+b?)$/.test(mode)) overwrite(call, first);
      else if (isLiteral(first)) show(call, first);
    } else if (
      /^(writeFile(Sync)?|createWriteStream|file_put_contents|writeTextFile(Sync)?)$/.test(name) ||
      (name === 'write' && /^(File|IO|Bun)$/.test(owner ?? ''))
    ) {
      overwrite(call, first);
    } else if (/^appendFile(Sync)?$/.test(name)) write(call, first, 'append');
    else if (/^readFile(Sync)?$/.test(name)) show(call, first);
    else if (
      /^(unlink(Sync)?|rm(Sync|_f)?)$/.test(name) ||
      (/^(remove|delete)$/.test(name) && /^(os|File|Deno)$/.test(owner ?? ''))
    ) {
      remove(call, first, false);
    } else if (second !== undefined && /^(rename(Sync)?|move|copy(2|file|FileSync)?|cpSync)$/.test(name)) {
      if (/^(rename|move)/.test(name)) write(call, first, 'delete');
      overwrite(call, second);
    }
  }
}

export function scanCode(call: Call, code: string): void {
  const language = languageOf(call.program, code);
  call.scope.trace.found.inlineCode.push(plain(code));
  if (code.length > LONGEST_CODE || !isPure(language, code)) raise(call.scope, 'unknown');
  scanCalls(call, code.slice(0, LONGEST_CODE), language);
}
