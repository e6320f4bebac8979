// The `check` in a rule's frontmatter.
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import { SEVERITIES, type Severity } from '@keelson/protocol';
import { exactText, listOf, nestedIn } from '@keelson/workspace/frontmatter';
import type { Resource } from '../library/resource.ts';
import { messages } from '../messages.ts';

export interface Check {
  /** No added line may match. */
  pattern?: RegExp;
  /** Each file must match, or with `when`, each that matches that. */
  require?: RegExp;
  when?: RegExp;
  maxLines?: number;
  maxBytes?: number;
  /** No such file may be added. */
  noNewFiles?: boolean;
  /** A change must also change a file that these globs name. */
  alsoChange?: string[];
  command?: string;
  severity: Severity;
  message?: string;
}

const TESTS = ['pattern', 'require', 'maxLines', 'maxBytes', 'noNewFiles', 'alsoChange', 'command'];
const FIELDS = [...TESTS, 'when', 'severity', 'message'];

const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** Throws on one that cannot work: a check that silently checks nothing is worse than none. */
export function checkOf({ id, check }: Pick<Resource, 'id' | 'check'>): Check | undefined {
  if (!check) return undefined;
  const written = new Map([...nestedIn(check)].map(([name, lines]) => [plain(name), lines]));
  const unknown = [...written.keys()].find((name) => !FIELDS.map(plain).includes(name));
  if (unknown) throw new KeelsonError(messages.unknownField({ id, field: unknown, known: FIELDS.join(', ') }));
  const text = (field: string): string | undefined => exactText(written.get(plain(field))) || undefined;
  if (!TESTS.some(text)) throw new KeelsonError(messages.emptyCheck({ id, known: TESTS.join(', ') }));

  const regExp = (field: string): RegExp | undefined => {
    const source = text(field);
    try {
      return source ? new RegExp(source.replace(/^\(\?i\)/, ''), source.startsWith('(?i)') ? 'im' : 'm') : undefined;
    } catch (error) {
      throw new KeelsonError(messages.badPattern({ id, field, cause: causeOf(error) }));
    }
  };
  const count = (field: string): number | undefined => {
    const value = text(field)?.replace(/[,_](?=\d{3})/g, '');
    if (value === undefined || /^[1-9]\d*$/.test(value)) return value ? Number(value) : undefined;
    throw new KeelsonError(messages.badNumber({ id, field, value }));
  };
  const oneOf = <Value extends string>(field: string, known: readonly Value[]): Value | undefined => {
    const value = text(field)?.toLowerCase();
    if (value === undefined || known.includes(value as Value)) return value as Value | undefined;
    throw new KeelsonError(messages.badValue({ id, field, value, known: known.join(', ') }));
  };
  return {
    pattern: regExp('pattern'),
    require: regExp('require'),
    when: regExp('when'),
    maxLines: count('maxLines'),
    maxBytes: count('maxBytes'),
    noNewFiles: oneOf('noNewFiles', ['true', 'false']) === 'true',
    alsoChange: text('alsoChange') ? listOf(written.get('alsochange')) : undefined,
    command: text('command'),
    severity: oneOf('severity', SEVERITIES) ?? 'high',
    message: text('message'),
  };
}
