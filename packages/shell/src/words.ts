// Expands words as the shell would, leaving a gap wherever a value cannot be known.
import { type ParameterExpansionPart, parse, type Word, type WordPart } from 'unbash';
import { matches } from './glob.ts';
import { ANY, asGlob, gap, isLiteral, plain, SET, STAR } from './marks.ts';
import { assign, deeper, raise, type Scope, spend, subshell } from './scope.ts';
import { walkInside, walkScript } from './walk.ts';

/** Marks where one field ends and the next begins, and a quoted field that stays even when empty. */
const BREAK = '\uFDD8';
const KEEP = '\uFDD9';
const MOST_ALTERNATIVES = 256;

export function variable(scope: Scope, name: string): string[] | undefined {
  const { places } = scope.trace;
  if (/^[1-9]\d*$/.test(name)) {
    const all = scope.variables.get('@');
    return all && [all[Number(name) - 1] ?? ''];
  }
  const value = scope.variables.get(name === '*' ? '@' : name);
  if (value) return value;
  if (name === 'PWD') return [scope.cwd];
  if (name === 'HOME' || name === 'USERPROFILE') return [places.home];
  if (name === 'TMPDIR' || (places.windows && (name === 'TEMP' || name === 'TMP'))) return [`${places.temp[0]}/`];
  return undefined;
}

function trimmed(value: string, operator: string, pattern: string): string {
  const fromStart = operator[0] === '#';
  const sizes = Array.from({ length: value.length + 1 }, (_, size) => size);
  const size = (operator.length === 2 ? sizes.reverse() : sizes).find((length) =>
    matches(pattern, fromStart ? value.slice(0, length) : value.slice(value.length - length)),
  );
  return fromStart ? value.slice(size ?? 0) : value.slice(0, value.length - (size ?? 0));
}

function parameter(part: ParameterExpansionPart, scope: Scope): string[] | undefined {
  const { operation, index, prefix } = part;
  const all = prefix ? undefined : variable(scope, part.parameter);
  const whole = index ? index.text === '@' || index.text === '*' : part.parameter === '@' || part.parameter === '*';
  const value = whole || !all ? undefined : all[Number(index?.text ?? 0)];
  if (index) walkInside(index, scope);
  if (!operation) return whole ? all : value === undefined ? undefined : [value];
  if (operation.type === 'Default') {
    const operand = expandJoined(operation.operand, scope);
    const sign = operation.operator.at(-1);
    if (value && isLiteral(value)) return [sign === '+' ? operand : value];
    if (value && sign !== '+') return [value];
    if (sign === '=') assign(scope, part.parameter, gap(part.text));
    return value === '' && operation.operator === ':-' ? [operand] : undefined;
  }
  if (operation.type === 'Remove') {
    const pattern = expandParts(operation.operand, scope, 'fields').replace(/[\uFDD8\uFDD9]/g, '');
    const isSimple = value !== undefined && value.length < 300 && isLiteral(value) && !pattern.includes('\uFDD2');
    return isSimple ? [trimmed(value, operation.operator, pattern)] : undefined;
  }
  walkInside(operation, scope);
  // An unknown value is taken for an operand, which one made from a flag is not.
  if (value?.[0] === '-') raise(scope, 'unknown');
  return undefined;
}

/** `fields`: unquoted, so values are split and globbed. `quoted`: inside double quotes. `joined`: one string. */
type Mode = 'fields' | 'quoted' | 'joined';

function place(values: string[], scope: Scope, mode: Mode): string {
  const text = values.join(mode === 'joined' ? ' ' : mode === 'quoted' ? KEEP + BREAK + KEEP : BREAK);
  if (!spend(scope.trace, text.length / 256)) return gap('…');
  if (mode !== 'fields') return text;
  const [separators] = scope.variables.get('IFS') ?? [];
  if (separators === undefined) return asGlob(text).replace(/[ \t\n]+/g, BREAK);
  scope.guessed = true;
  return asGlob([...separators.slice(0, 16)].reduce((split, char) => split.replaceAll(char, BREAK), text));
}

function expandPart(part: WordPart, scope: Scope, mode: Mode): string {
  switch (part.type) {
    case 'Literal':
      return part.value;
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return mode === 'joined' ? part.value : KEEP + part.value;
    case 'DoubleQuoted':
    case 'LocaleString': {
      const inner = part.parts.map((child) => expandPart(child, scope, mode === 'joined' ? mode : 'quoted')).join('');
      return mode === 'joined' || (inner === '' && part.text.includes('@')) ? inner : KEEP + inner;
    }
    case 'Glob':
      if (part.kind === 'bracket') walkInside(part, scope);
      if (mode !== 'fields') return part.value;
      return part.kind === 'star'
        ? STAR.repeat(part.text.length)
        : part.kind === 'question'
          ? ANY
          : SET + part.value.slice(1);
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const name = part.type === 'SimpleExpansion' ? part.text.slice(1) : part.parameter;
      const values =
        part.type === 'SimpleExpansion'
          ? variable(scope, name)?.slice(0, name === '@' || name === '*' ? undefined : 1)
          : parameter(part, scope);
      if (values) return place(values, scope, mode);
      return gap(part.text, name === '@' || /[\uFDD1\uFDD3-\uFDD6]/.test(scope.variables.get(name)?.[0] ?? ''));
    }
    case 'CommandExpansion': {
      const output = walkScript(part.script, subshell(scope));
      return output === undefined ? gap(part.text, true) : place([withoutFinalNewlines(output)], scope, mode);
    }
    case 'ProcessSubstitution':
      walkScript(part.script, subshell(scope));
      return '/dev/fd/63';
    default:
      walkInside(part, scope);
      return gap(part.text, part.type !== 'ArithmeticExpansion');
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

function expandParts(word: Pick<Word, 'text' | 'value' | 'parts'>, scope: Scope, mode: Mode): string {
  const { parts, text } = word;
  const expanded = parts
    ? (deeper(scope, () =>
        parts
          .map((part) =>
            part.type === 'BraceExpansion' && mode === 'joined' && !part.parts
              ? part.text
              : expandPart(part, scope, mode),
          )
          .join(''),
      ) ?? gap(text, true))
    : word.value;
  if (text[0] !== '~') return expanded;
  const user = /^~[\w+-]*(?=\/|$)/.exec(text)?.[0];
  if (!user) return expanded;
  const folder = user === '~' ? variable(scope, 'HOME')?.[0] : user === '~+' ? scope.cwd : gap(user);
  return folder + expanded.slice(user.length);
}

export const expandJoined = (word: Word, scope: Scope): string => expandParts(word, scope, 'joined');

export const expandHereText = (parts: readonly WordPart[], scope: Scope): string =>
  parts.map((part) => expandPart(part, scope, 'joined')).join('');

function alternativesOf(body: string): string[] | undefined {
  const range = /^([1-9]?\d{1,8})\.\.(\d{1,9})$/.exec(body);
  if (range) {
    const [from, size] = [Number(range[1]), Number(range[2]) - Number(range[1]) + 1];
    const isPlain = size > 0 && size <= 32 && !/(^|\.)0\d/.test(body);
    return isPlain ? Array.from({ length: size }, (_, step) => String(from + step)) : undefined;
  }
  const found = [''];
  let depth = 0;
  for (const token of body.match(/\\.|'[^']*'|"[^"]*"|./gs) ?? []) {
    depth += token === '{' || token === '(' ? 1 : token === '}' || token === ')' ? -1 : 0;
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found.length > 1 && found.length <= MOST_ALTERNATIVES ? found : undefined;
}

/** Braces are expanded on the source text, as the shell does, and the results are parsed again. */
function withoutBraces(word: Word, scope: Scope): readonly Word[] | undefined {
  const at = word.parts?.findIndex((part) => part.type === 'BraceExpansion') ?? -1;
  if (at < 0 || word.text.length > 4096) return undefined;
  const texts = word.parts?.map((part) => part.text) ?? [];
  const alternatives = alternativesOf(texts[at]?.slice(1, -1) ?? '');
  if (!alternatives || !spend(scope.trace, alternatives.length * (4 + word.text.length / 16))) return undefined;
  const source = alternatives.map((choice) => texts.with(at, choice).join('')).join(' ');
  const command = parse(`: ${source}`).commands[0]?.command;
  return command?.type === 'Command' ? command.args.filter((arg) => arg.type === 'Word') : undefined;
}

/** The fields that a word becomes. Globs stay as marks, so that the disk is asked only where it matters. */
export function expandWord(word: Word, scope: Scope): string[] {
  if (!spend(scope.trace, 0.25)) return [];
  if (!word.parts) return [expandParts(word, scope, 'fields')];
  const words = withoutBraces(word, scope);
  if (words) return words.flatMap((each) => expandWord(each, scope));
  const fields = expandParts(word, scope, 'fields').split(BREAK).filter(Boolean);
  if (!spend(scope.trace, fields.length / 4)) return [gap(plain(word.text), true)];
  return fields.map((field) => field.replaceAll(KEEP, ''));
}
