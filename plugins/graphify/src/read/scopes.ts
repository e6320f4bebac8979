// What a name that is written in a function stands for, once locals are taken into account.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { UNKNOWN } from './outline.ts';

export interface Scope {
  start: number;
  outer?: Scope;
  /** For an import, the name that it has in the outline. For any other local, `UNKNOWN`. */
  names: Map<string, string>;
  /** The declared type of a local, where it has one. */
  types?: Map<string, string>;
  /** The names of the nearest scope that is no mere block. */
  hoisted?: Map<string, string>;
}

const WORD = /^[\w$]+$/;
const NAME = /^\.?[\w$#@~\u0080-\uffff][\w$\u0080-\uffff-]*[?!]?(\(\))?(\.[\w$#~\u0080-\uffff]+[?!]?)*$/;
const TYPE_ARGUMENTS = /(::)?<[^<>]*>/g;

/** `a::b`, `a->b`, `a\b`, `a?.b` and `a<T>.b` are all `a.b`. */
export function dotted(written: string): string {
  if (WORD.test(written)) return written;
  let plain = written.replace(/\s*(?:(?:[!&]|\?(?=[.-]))?(?:\.|->)|::(?!<)|\\)\s*/g, '.');
  for (let before = ''; before !== plain && plain.includes('<'); ) {
    [before, plain] = [plain, plain.replace(TYPE_ARGUMENTS, '')];
  }
  return plain;
}

/** The name in a declared type such as `*pkg.List[T]`, `&mut Cart` or `Cart?`. A collection of it is another type. */
export function typeName(written: string): string | undefined {
  const name = dotted(written.replace(/^(?:[*&?:\s]|'\w+|mut |dyn |impl |struct )+|\[\w.*\]$|\?$/gs, ''));
  return NAME.test(name) ? name : undefined;
}

function scopeWith(name: string, innermost: Scope | undefined): Scope | undefined {
  let scope = innermost;
  while (scope && !scope.names.has(name)) scope = scope.outer;
  return scope;
}

/** `fieldType` gives the declared type of a field of the enclosing class, and `UNKNOWN` for a field without one. */
export function meaningOf(
  written: string,
  innermost: Scope | undefined,
  fieldType: (name: string) => string | undefined,
  { self = [], parent = [], implicitSelf }: GraphLanguage,
): { to: string; typed?: boolean } {
  const plain = dotted(written);
  const [head = '', ...rest] = plain.split('.');
  const member = rest.at(-1);
  const isOwn = self.includes(head) || parent.includes(head);
  const onValue = (type?: string): { to: string; typed?: boolean } => {
    if (!member || !NAME.test(member)) return { to: UNKNOWN };
    const [root = '', ...inner] = (type ?? UNKNOWN).split('.');
    const meant = scopeWith(root, innermost)?.names.get(root) ?? root;
    return meant === UNKNOWN
      ? { to: `${UNKNOWN}.${member}` }
      : { to: [meant, ...inner, member].join('.'), typed: true };
  };
  if (!NAME.test(plain) || (head.endsWith(')') && !isOwn)) return onValue();
  if (isOwn) return rest.length === 2 ? onValue(fieldType(rest[0] ?? '')) : { to: plain };

  const scope = scopeWith(head, innermost);
  const field = !scope && (implicitSelf || head.startsWith('@')) ? fieldType(head) : undefined;
  const meant = field ? UNKNOWN : (scope?.names.get(head) ?? head);
  if (meant === UNKNOWN) return onValue(rest.length === 1 ? (field ?? scope?.types?.get(head)) : undefined);
  return { to: meant === head ? plain : [meant, ...rest].join('.') };
}
