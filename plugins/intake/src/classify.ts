import type { DataOf, TaskClassification } from '@keelson/plugin-kit';
import type { Act, Sentence } from './clauses.ts';
import { languageOf, shorten, withoutQuotes } from './prose.ts';
import { regulationOf } from './regulated.ts';
import { fanOutSignal, flowOf, forcingWord } from './signals.ts';

export type Classification = DataOf<typeof TaskClassification>;
export type Path = Classification['path'];

const actsOf = (sentences: Sentence[]): Act[] => sentences.flatMap(({ clauses }) => clauses.map(({ act }) => act));

/** The prompt only tells the agent to go on, so an earlier one says with what. */
export function isGoAhead(sentences: Sentence[]): boolean {
  const acts = actsOf(sentences);
  return acts.includes('assent') && acts.every((act) => act === 'assent' || act === 'chat');
}

/** Whether the prompt asks for work, and how that shows. */
function demandOf(sentences: Sentence[]): { works: boolean; reason: string } {
  const clauses = sentences.flatMap((sentence) => sentence.clauses);
  const first = (act: Act): string | undefined => {
    const text = clauses.find((clause) => clause.act === act)?.text;
    return text && `"${shorten(text, 60)}"`;
  };
  if (first('read-only')) return { works: false, reason: `rules out changes: ${first('read-only')}` };
  if (first('change')) return { works: true, reason: `asks for a change: ${first('change')}` };
  const goesOn = clauses.at(-1)?.act === 'assent';
  if (first('read') && !goesOn) return { works: false, reason: `only asks or looks: ${first('read')}` };
  if (first('statement')) return { works: true, reason: `describes something to act on: ${first('statement')}` };
  if (first('assent')) return { works: true, reason: 'tells the agent to go on' };
  return { works: false, reason: 'asks for no work' };
}

/** `ordered` gives the reason why this is work whatever its wording, such as a plan that stands. */
export function classify(sentences: Sentence[], ordered?: string): Classification {
  const text = sentences.map((sentence) => withoutQuotes(sentence.text)).join('\n');
  const forced = forcingWord(text);
  const demand = demandOf(sentences);
  const overruled = demand.works ? undefined : (ordered ?? (forced && `"${forced}" forces a governed run`));
  const works = demand.works || overruled !== undefined;

  const regulation = works ? regulationOf(sentences) : undefined;
  const { flow, about } = flowOf(text, works);
  const changes = actsOf(sentences).filter((act) => act === 'change').length;
  const fanOut = works ? fanOutSignal(text, changes) : undefined;
  return {
    path: regulation ? 'regulated_path' : works ? 'standard_path' : 'fast_path',
    flow,
    language: languageOf(text),
    fanOut: fanOut !== undefined,
    reasons: [
      ...(regulation ? [`${regulation.topic} work: "${regulation.phrase}"`] : []),
      overruled ?? demand.reason,
      `flow ${flow}: ${about}`,
      ...(fanOut ? [`fan-out: ${fanOut}`] : []),
    ],
  };
}
