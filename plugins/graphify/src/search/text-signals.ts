// How well each file's own text, symbols and path fit a question.
import { bm25 } from '@keelson/search';
import { FIELDS, PASSAGES } from '../read/words.ts';
import { SOURCE_KEYS } from '../store/keys.ts';
import type { Sources } from '../store/store.ts';
import type { Question } from './question.ts';
import { Scores } from './scores.ts';

const NAME_BIT = 1 << FIELDS.name.shift;
const FOLDER_BIT = 1 << FIELDS.folders.shift;

export const rarity = (holders: number, total: number): number => bm25(holders, total)(1, 1);

function meanLengths({ numbers, briefs }: Sources): { text: number; symbols: number } {
  let [text, symbols, withSymbols] = [0, 0, 0];
  for (const file of numbers.values()) {
    const brief = briefs[file];
    text += brief?.[3] ?? 0;
    symbols += brief?.[4] ?? 0;
    if (brief?.[4]) withSymbols++;
  }
  return { text: text / numbers.size || 1, symbols: symbols / withSymbols || 1 };
}

/** `passages` has `PASSAGES` scores for each file. `rarities` is by term, and `total` their weighted sum. */
export function textSignals(sources: Sources, { terms, pairs }: Pick<Question, 'terms' | 'pairs'>) {
  const { briefs, numbers } = sources;
  const scores = (): Scores => new Scores(briefs.length);
  const signals = { text: scores(), symbols: scores(), name: scores(), folders: scores(), pairs: scores() };
  const [passage, nameShare] = [scores(), scores()];
  const passages = new Float32Array(briefs.length * PASSAGES);
  const mean = meanLengths(sources);
  const rarities = new Map<string, number>();
  let total = 0;

  for (const [term, weight] of terms) {
    const found: number[] = [];
    let [inText, inSymbols, inPaths] = [0, 0, 0];
    sources.each(term, (file, counts, where) => {
      found.push(file, counts, where);
      if (where) inText++;
      if ((counts >> FIELDS.symbols.shift) & FIELDS.symbols.most) inSymbols++;
      if (counts & (NAME_BIT | FOLDER_BIT)) inPaths++;
    });
    if (found.length === 0) continue;
    const [ofText, ofSymbols] = [bm25(inText, numbers.size), bm25(inSymbols, numbers.size)];
    const [worth, pathWorth] = [weight * rarity(inText, numbers.size), weight * rarity(inPaths, numbers.size)];
    rarities.set(term, worth);
    total += worth;
    for (let at = 0; at < found.length; at += 3) {
      const file = found[at] as number;
      const counts = found[at + 1] as number;
      const brief = briefs[file];
      if (!brief) continue;
      const asSymbol = (counts >> FIELDS.symbols.shift) & FIELDS.symbols.most;
      signals.text.add(file, weight * ofText(counts & FIELDS.text.most, brief[3] / mean.text));
      if (asSymbol) signals.symbols.add(file, weight * ofSymbols(asSymbol, brief[4] / mean.symbols));
      if (counts & FOLDER_BIT) signals.folders.add(file, pathWorth);
      if (counts & NAME_BIT) {
        signals.name.add(file, pathWorth / Math.sqrt(brief[5]));
        nameShare.add(file, Math.min(1, weight) / brief[5]);
      }
      for (let where = (found[at + 2] as number) | 0; where !== 0; where &= where - 1) {
        const slot = file * PASSAGES + 31 - Math.clz32(where & -where);
        const score = (passages[slot] as number) + worth;
        passages[slot] = score;
        passage.raise(file, score);
      }
    }
  }

  for (const [pair, weight] of pairs) {
    const found: [number, number][] = [];
    if (!terms.has(pair)) sources.each(pair, (file, counts) => found.push([file, counts]));
    const worth = weight * rarity(found.length, numbers.size);
    for (const [file, counts] of found) signals.pairs.add(file, counts > FIELDS.text.most ? 2 * worth : worth);
  }
  return { signals: { ...signals, passage, nameShare }, passages, rarities, total };
}

/** For the files that define one of `names`: the more of them do, the less it tells. */
export function definers(sources: Sources, names: Map<string, number>): Scores {
  const scores = new Scores(sources.paths.length);
  for (const [name, weight] of names) {
    const files: number[] = [];
    sources.each(SOURCE_KEYS.defines(name), (file) => files.push(file));
    for (const file of files) scores.add(file, weight / Math.sqrt(files.length));
  }
  return scores;
}

/** For the files that a path in a stack trace, or a dotted module, may mean. The longest shared end wins. */
export function mentioned(sources: Sources, paths: Map<string, number>): Scores {
  const scores = new Scores(sources.paths.length);
  const named = (end: string): number[] => {
    const files: number[] = [];
    sources.each(SOURCE_KEYS.named(end), (file) => files.push(file));
    return files;
  };
  for (const [written, weight] of paths) {
    const asModule = written.split(/[./]/);
    // `a.b.C.d` may be the module `a.b`.
    const readings = [written, ...asModule.slice(1).map((_, at) => asModule.slice(0, asModule.length - at).join('/'))];
    for (const reading of readings) {
      const parts = reading.split('/').reverse();
      const fits = named(reading).map((file) => {
        const path = sources.paths[file] ?? '';
        const own = (reading === written ? path : path.replace(/(\/(index|__init__|mod))?\.\w+$/, ''))
          .split('/')
          .reverse();
        const differs = parts.findIndex((part, at) => part !== own[at]);
        return { file, shared: differs < 0 ? parts.length : differs };
      });
      const most = fits.reduce((best, { shared }) => Math.max(best, shared), 0);
      if (most < (reading === written ? 1 : 2)) continue;
      const best = fits.filter(({ shared }) => shared === most);
      for (const { file } of best) scores.raise(file, Math.sqrt(weight) / best.length);
      break;
    }
  }
  return scores;
}
