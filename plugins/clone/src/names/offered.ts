// Whether a module surely lacks a name. One that hands out names which it does not spell lacks none.
import { escaped } from '../view.ts';

const OPEN_PYTHON = /\bimport \*|\b(?:__getattr__|globals|locals|vars|exec|setattr|modules|__path__)\b/;
const OPEN_SCRIPT = /\bexport (?:type )?\*(?! as)|^export =|\bexports\b/m;
/** CommonJS that lists its names in one object, with no function, spread or computed key in it. */
const LISTED = /^module\.exports = \{([\w$\s,:.]*)\};?\s*$/m;

export const holds = (text: string, name: string): boolean =>
  new RegExp(`(?<![\\w$])${escaped(name)}(?![\\w$])`).test(text);

export function lacks(module: string, text: string, name: string): boolean {
  if (name === 'default' || name.startsWith('__') || name in Object.prototype) return false;
  if (module.endsWith('.py')) return !OPEN_PYTHON.test(text) && !holds(text, name);
  const list = text.match(/\bexports\b/g)?.length === 1 ? LISTED.exec(text)?.[1] : undefined;
  if (list !== undefined) return !list.includes('...') && !holds(list, name);
  if (OPEN_SCRIPT.test(text) || !/^export\b/m.test(text)) return false;
  // Defined, and yet named nowhere after an `export`.
  const isPrivate = new RegExp(`^(?:async )?(?:function|class|const|let) +${escaped(name)}(?![\\w$])`, 'm').test(text);
  const exported = text.match(/\bexport\s+(?:type\s+)?\{[^}]*\}|\bexport\s[^=({]*/g) ?? [];
  return !holds(text, name) || (isPrivate && !holds(exported.join('\n'), name));
}
