// The forms that a changed file takes in the lab.
import { splitInlineTests } from '@keelson/workspace';
import type { Dialect } from './dialects.ts';
import type { Site } from './outline.ts';
import type { Subject, Unit } from './subjects.ts';
import { wordsOf } from './words.ts';

interface Edit {
  start: number;
  end: number;
  text: string;
}

function edited(text: string, edits: Edit[]): string {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  return lastFirst.reduce((all, { start, end, text: put }) => all.slice(0, start) + put + all.slice(end), text);
}

function before(site: Site, statement: string, text: string, dialect: Dialect): Edit[] {
  const at = (place: number, put: string): Edit => ({ start: place, end: place, text: put });
  if (site.expression) return [at(site.start, `{ ${statement} return (`), at(site.end, '); }')];
  if (!dialect.offside) return [at(site.start, `${statement} `)];
  const lead = text.slice(text.lastIndexOf('\n', site.start - 1) + 1, site.start);
  return [at(site.start, lead.trim() === '' ? `${statement}\n${lead}` : `${statement}; `)];
}

/**
 * Every form holds both the old and the new text, one of them as a comment. A test that searches the source then
 * gives the same result on each, and only behaviour tells them apart.
 */
function withBothTexts(code: string, { dialect, before: old, after }: Subject): string {
  if (!dialect) return code;
  return `${code}\n${`${old}\n${after}`.replace(/^/gm, `${dialect.comment} `).replaceAll('\\u', '')}\n`;
}

export function probed(subject: Subject, folder: string): string {
  const { dialect, after, units } = subject;
  const probes = units.flatMap((unit) => unit.probes);
  if (!dialect || probes.length === 0) return withBothTexts(after, subject);
  const code = edited(
    after,
    probes.flatMap((probe) => before(probe, dialect.probe(probe.id, folder), after, dialect)),
  );
  return withBothTexts(dialect.support?.(code, folder) ?? code, subject);
}

export const unprobed = (subject: Subject): string => withBothTexts(subject.after, subject);

/** Tests that live in the file itself stay as they are now. */
export function asItWas(subject: Subject): string {
  const { path, before: old, after } = subject;
  return withBothTexts(splitInlineTests(path, old).code + splitInlineTests(path, after).tests, subject);
}

/** The new code, in which the given functions return at once. */
export function emptied(subject: Subject, units: Unit[]): string {
  const { dialect, after } = subject;
  const edits = units.flatMap(({ fn }) =>
    dialect && fn?.sites[0] ? before(fn.sites[0], fn.giveUp, after, dialect) : [],
  );
  return withBothTexts(edited(after, edits), subject);
}

/** The new code, with one function as it was. Undefined when the old one would not fit in. */
export function withOldFunction(subject: Subject, { fn, was }: Unit): string | undefined {
  if (!fn || !was || fn.parameters !== was.parameters) return undefined;
  const old = subject.before.slice(was.start, was.end);
  const outside = (text: string, { start, end }: Site) => new Set(wordsOf(text.slice(0, start) + text.slice(end)));
  const [had, has] = [outside(subject.before, was), outside(subject.after, fn)];
  if (wordsOf(old).some((word) => had.has(word) && !has.has(word))) return undefined;
  return withBothTexts(edited(subject.after, [{ ...fn, text: old }]), subject);
}
