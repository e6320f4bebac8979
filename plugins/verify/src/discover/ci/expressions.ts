// GitHub's `${{ }}` expressions, as far as they can be known before a run. What cannot be is undefined.
import { type Table, tableOf } from '../site.ts';
import { UNKNOWN } from './job.ts';

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|&&|\|\||[=!<>]=|\S/g;
const CONSTANTS: Table = { true: true, false: false, null: '' };
/** A key that these lack is known to be empty. */
const COMPLETE = /^(?:matrix|inputs)\./;

const lower = (value: unknown): string => String(value).toLowerCase();
const FUNCTIONS: Record<string, (...args: unknown[]) => unknown> = {
  always: () => true,
  success: () => true,
  failure: () => false,
  cancelled: () => false,
  contains: (all, part) => (Array.isArray(all) ? all.includes(part) : lower(all).includes(lower(part))),
  startswith: (text, start) => lower(text).startsWith(lower(start)),
  endswith: (text, end) => lower(text).endsWith(lower(end)),
  format: (text, ...values) => String(text).replace(/\{(\d+)\}/g, (_, at) => String(values[at])),
};

export function evaluate(source: string, context: Table): unknown {
  const tokens = source.slice(0, 2_000).match(TOKEN) ?? [];
  let at = 0;
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;

  function operand(): unknown {
    if (takes('!')) {
      const value = operand();
      return value === undefined ? undefined : !value;
    }
    if (takes('(')) return [either(), takes(')')][0];
    const token = tokens[at++] ?? '';
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (/^[\d.]+$/.test(token)) return token;
    if (takes('(')) {
      const args: unknown[] = [];
      while (at < tokens.length && !takes(')')) args.push([either(), takes(',')][0]);
      return args.includes(undefined) || !Object.hasOwn(FUNCTIONS, lower(token))
        ? undefined
        : FUNCTIONS[lower(token)]?.(...args);
    }
    if (token.includes('.labels.')) return [];
    const value = CONSTANTS[token] ?? token.split('.').reduce<unknown>((outer, key) => tableOf(outer)[key], context);
    return value ?? (COMPLETE.test(token) && !context.hasOpenMatrix ? '' : undefined);
  }
  function comparison(): unknown {
    const left = operand();
    const operator = /^(?:[=!<>]=|[<>])$/.exec(tokens[at] ?? '')?.[0];
    if (!operator || !takes(operator)) return left;
    const right = operand();
    if (left === undefined || right === undefined || /[<>]/.test(operator)) return undefined;
    return (lower(left) === lower(right)) === (operator === '==');
  }
  function both(): unknown {
    let value = comparison();
    while (takes('&&')) {
      const next = comparison();
      value = value === undefined ? (next === undefined || next ? undefined : next) : value && next;
    }
    return value;
  }
  function either(): unknown {
    let value = both();
    while (takes('||')) {
      const next = both();
      value = value === undefined ? undefined : value || next;
    }
    return value;
  }
  return either();
}

export const interpolated = (text: unknown, context: Table): string =>
  String(text ?? '').replace(/\$\{\{(.*?)\}\}/gs, (_, source) => {
    const value = evaluate(source, context);
    return value === undefined || typeof value === 'object' ? UNKNOWN : String(value);
  });

/** Of an `if` or a `continue-on-error`. */
export function truthOf(condition: unknown, context: Table): boolean | undefined {
  const value = condition === undefined ? undefined : evaluate(String(condition).replace(/\$\{\{|\}\}/g, ''), context);
  return value === undefined ? undefined : !!value;
}
