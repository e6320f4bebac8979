// Which units a change can have affected. The others stand word for word, and in the same place, on both sides.
import { groupBy } from '@keelson/plugin-kit';
import { languageOf } from '../languages/index.ts';
import type { Unit } from './layout.ts';
import { mayHoldTests, type Source } from './source.ts';

/** Units without parts, and those whose shell alone counts. */
export type Differing = Map<Source, Unit[]>;

const DECLARED_NAME = /^\s*(?:export )?(?:async )?(?:def|class|function) (\w+)/;
const MENTIONS_TESTS = /test|\b(?:it|specify)\b/i;

export const unitsWithin = (source: Source, unit: Unit, wanted: (unit: Unit) => boolean = () => true): Unit[] =>
  wanted(unit) ? [unit, ...source.layout.partsOf(unit).flatMap((part) => unitsWithin(source, part, wanted))] : [];

export function governs(source: Source, unit: Unit): boolean {
  const { layout, path } = source;
  return mayHoldTests(source) && !!languageOf(path)?.governs(layout.textOf(unit), () => layout.outerLines(unit));
}

export function differingUnits(before: Source, after: Source): Differing {
  const found: Differing = new Map([before, after].map((source) => [source, []]));
  const keep = (source: Source, units: Unit[]): void => {
    for (const unit of units) found.get(source)?.push(unit);
  };
  const isTouched = (source: Source, { from, to }: Unit): boolean => source.changedWithin(from + 1, to);
  const headOf = (source: Source, unit: Unit): string =>
    source.layout
      .shellOf(unit)
      .map((stretch) => source.layout.textOf(stretch).trim())
      .join('\n');
  /** A second function of a name replaces the first, and one that declares tests may lose its caller. */
  const isNamedByChange = (unit: Unit): boolean => {
    const name = mayHoldTests(after) && DECLARED_NAME.exec(after.line(unit.head + 1))?.[1];
    if (!name) return false;
    const names = ({ changedText }: Source): boolean =>
      changedText.includes(name) && new RegExp(`\\b${name}\\b`).test(changedText);
    return (names(before) || names(after)) && MENTIONS_TESTS.test(after.layout.textOf(unit));
  };

  const compare = (old: Unit, now: Unit): void => {
    const [gone, come] = [new Set(before.layout.partsOf(old)), new Set(after.layout.partsOf(now))];
    const twins = (key: (source: Source, unit: Unit) => string | undefined): [Unit, Unit][] => {
      const waiting = groupBy(gone, (unit) => key(before, unit));
      return [...come].flatMap((unit): [Unit, Unit][] => {
        const twin = waiting.get(key(after, unit) ?? '')?.shift();
        return twin && gone.delete(twin) && come.delete(unit) ? [[twin, unit]] : [];
      });
    };
    const same = twins((source, unit) => (isTouched(source, unit) ? undefined : source.layout.textOf(unit)));
    const edited = twins((source, unit) => (source.layout.partsOf(unit).length > 0 ? headOf(source, unit) : undefined));
    const isGoverned =
      [...gone].some((unit) => governs(before, unit)) || [...come].some((unit) => governs(after, unit));
    const keepWhole = (source: Source, units: Iterable<Unit>): void => {
      for (const unit of units) keep(source, unitsWithin(source, unit));
    };
    keep(before, [old]);
    keep(after, [now]);
    keepWhole(before, gone);
    keepWhole(after, come);
    for (const [pairs, isEdited] of [[same, false] as const, [edited, true] as const]) {
      for (const [was, is] of pairs) {
        if (isGoverned || isNamedByChange(is) || (!isEdited && governs(after, is))) {
          keepWhole(before, [was]);
          keepWhole(after, [is]);
        } else if (isEdited) compare(was, is);
      }
    }
  };

  const sides = [before, after];
  const areAlike = before.path === after.path || (before.grammar === after.grammar && !sides.some(mayHoldTests));
  if (areAlike && sides.every(({ layout }) => layout.partsOf(layout.file).length > 0))
    compare(before.layout.file, after.layout.file);
  else for (const source of sides) keep(source, unitsWithin(source, source.layout.file));
  for (const units of found.values()) units.sort((a, b) => a.from - b.from);
  return found;
}
