import type { TaskClassification } from '@keelson/contracts/intake';
import { type DataOf, type Text, textOf } from '@keelson/plugin-kit';
import { asWritten, clausesIn, type Prompt } from './clauses.ts';
import {
  askedIn,
  asksUndo,
  checksNamedIn,
  isAboutOnePlace,
  isWeighty,
  leavesTestsOut,
  recurrenceIn,
  tiersIn,
} from './kind-of-work.ts';
import { mentionsIn } from './mentions.ts';
import { messages } from './messages.ts';
import type { Act } from './phrases/phrasebook.ts';
import { shorten } from './prose.ts';
import { regulationsOf } from './regulated.ts';
import { asksCrossCheck, decisionOf, disciplinesOf, fanOutOf, flowOf, forcingWord, signalIn } from './signals.ts';

export type Classification = DataOf<typeof TaskClassification>;
export type Path = Classification['path'];

/** The prompt only tells the agent to go on, so an earlier one says with what. */
export function isGoAhead(prompt: Prompt): boolean {
  const acts = clausesIn(prompt).map(({ act }) => act);
  return acts.includes('assent') && acts.every((act) => act === 'assent' || act === 'chat');
}

/** Whether the prompt asks for work, and how that shows. */
function demandOf(prompt: Prompt): { works: boolean; reason: Text } {
  const first = (wanted: Act): { words: string } | undefined => {
    for (const sentence of prompt.sentences) {
      const clause = sentence.clauses.find(({ act }) => act === wanted);
      if (clause) return { words: shorten(asWritten(clause.text, sentence), 60) };
    }
    return undefined;
  };
  const [readOnly, change, read, statement] = (['read-only', 'change', 'read', 'statement'] as const).map(first);
  if (readOnly) return { works: false, reason: messages.rulesOut(readOnly) };
  if (change) return { works: true, reason: messages.asksChange(change) };
  const goesOn = clausesIn(prompt).at(-1)?.act === 'assent';
  if (read && !goesOn) return { works: false, reason: messages.onlyAsks(read) };
  if (statement) return { works: true, reason: messages.describes(statement) };
  if (first('assent')) return { works: true, reason: messages.goesOn() };
  if (prompt.pastedFailure) return { works: true, reason: messages.pastedFailure() };
  return { works: false, reason: messages.noWork() };
}

/** `ordered` gives the reason why this is work whatever its wording, such as a plan that stands. */
export function classify(prompt: Prompt, ordered?: Text): Classification {
  const forced = forcingWord(prompt);
  const demand = demandOf(prompt);
  const overruled = demand.works ? undefined : (ordered ?? (forced && messages.forced({ words: forced })));
  const works = demand.works || overruled !== undefined;

  const regulations = works ? regulationsOf(prompt) : [];
  const topics = [...new Set(regulations.map(({ topic }) => topic))];
  const said = prompt.sentences.map(({ text }) => text).join('\n');
  const [research, meta, technical] = (['research', 'meta', 'technical'] as const).map((signal) =>
    signalIn(prompt, signal),
  );
  const [ofRoutes, ofTidying] = [signalIn(prompt, 'strategy'), signalIn(prompt, 'cleanup')];
  const strategy = ofRoutes && isWeighty(said) ? ofRoutes : undefined;
  const cleanup = ofTidying && !isAboutOnePlace(said) ? ofTidying : undefined;
  const asks = works ? askedIn(said) : undefined;
  const wordsOf = (areRuledOut: boolean): string =>
    clausesIn(prompt)
      .flatMap(({ act, text }) => ((act === 'prohibition') === areRuledOut ? text : []))
      .join('\n');
  const decision = decisionOf(prompt);
  const disciplines = disciplinesOf(prompt);
  const flow = flowOf(prompt, works, research !== undefined || topics.includes('dependencies'));
  const fanOut = fanOutOf(prompt, works, topics);
  const reasons = [
    regulations[0] && messages.topic(regulations[0]),
    overruled ?? demand.reason,
    messages[`flow${flow}`](),
    ...fanOut.map(([signal, words]) => messages[`fanOut_${signal}`]({ words })),
    meta ? messages.meta({ words: meta }) : technical && messages.technical({ words: technical }),
    strategy && messages.strategy({ words: strategy }),
    research && messages.research({ words: research }),
    cleanup && messages.cleanup({ words: cleanup }),
    decision && messages[`decision_${decision}`](),
    disciplines.length > 0 && messages.disciplines({ names: disciplines.join(', ') }),
  ];
  return {
    path: topics.length > 0 ? 'regulated_path' : works ? 'standard_path' : 'fast_path',
    flow,
    language: prompt.language,
    fanOut: fanOut.length > 0,
    reasons: reasons.flatMap((reason) => (reason ? textOf(reason) : [])),
    topics,
    architecture: meta ? 'meta' : technical ? 'technical' : 'none',
    fanOutSignals: fanOut.map(([signal]) => signal),
    forced: forced !== undefined,
    inParallel: signalIn(prompt, 'parallel') !== undefined,
    asks,
    noTests: leavesTestsOut(said),
    aboutChecks: checksNamedIn(said),
    mentions: mentionsIn(said),
    tiers: works && asks !== 'fix' && asks !== 'refactor' ? tiersIn(wordsOf(false), wordsOf(true)) : undefined,
    undo: works && asksUndo(said),
    namesCode: isAboutOnePlace(said),
    recurs: recurrenceIn(said),
    strategy: strategy !== undefined,
    researchRequired: research !== undefined,
    cleanup: cleanup !== undefined,
    ...(asksCrossCheck(prompt) && { crossCheck: true }),
    ...(decision && { decision }),
    ...(isGoAhead(prompt) && { goesOn: true }),
    disciplines,
  };
}

/** What a run logs: the signals that are present, and that some plugin acts on. Only a forced run shows every reason. */
export function inBrief(whole: Classification): Classification {
  const { path, flow, language, fanOut, reasons, architecture: _, fanOutSignals: __, ...signals } = whole;
  const present = Object.entries(signals).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return {
    path,
    flow,
    language,
    fanOut,
    reasons: signals.forced ? reasons : reasons.slice(0, 1),
    ...Object.fromEntries(present),
  };
}
