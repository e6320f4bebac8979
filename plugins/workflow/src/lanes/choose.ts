// Which lanes the work has, each with its reason, and why it has not the others.

import type { Plan } from '@keelson/contracts/spine';
import { BUSINESS_LANES, type BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import type { DataOf, Text } from '@keelson/plugin-kit';
import { plannedFiles } from '../cards/risks.ts';
import { named } from '../lists.ts';
import { about, reasons } from './messages.ts';
import { type Lane, STACK, UNIVERSE, WHOLE_STACK } from './universe.ts';

export type Blueprint = DataOf<typeof BusinessFlowBlueprintPacket>;

export interface Work {
  request: string;
  plan?: Plan;
  /** Lanes that the request's classification calls for. */
  classified?: Lane[];
}

const MOST_FILES = 20;

/** From a word that rules something out to the end of its phrase. Japanese and Korean put that word last. */
const RULED_OUT =
  /\b(?:no|without|skip|never|(?:do not|don['’]t) (?:need|want|add|touch|change|use))\b(?:(?! (?:and|but|with|in|on|for) )[^,.;:\n])*|(?:不需要|不要|不用|无需|不做|别动|不改)[^，。；,.;\n]*|[^、。,\n]{1,12}(?:は不要|はいらない|なしで)|\S+ (?:없이|필요 없)/gi;

export function chooseLanes({ request, plan, classified = [] }: Work): Blueprint {
  const stated = [request, plan?.outcome].filter(Boolean).join('\n');
  const wanted = stated.replace(RULED_OUT, ',');
  const unwanted = [...(stated.match(RULED_OUT) ?? []), ...(plan?.nonGoals ?? [])].join('\n');
  const planned = plannedFiles(plan);
  const filesOf = (lane: Lane): string[] => planned.filter((path) => UNIVERSE[lane].paths?.test(path.toLowerCase()));

  const chosen = new Map<Lane, Text>();
  const omitted: Blueprint['omitted'] = [];
  for (const lane of BUSINESS_LANES) {
    const [files, words] = [filesOf(lane), UNIVERSE[lane].words.exec(wanted)?.[0]];
    const refused = UNIVERSE[lane].words.exec(unwanted)?.[0];
    const whole = STACK.includes(lane) ? WHOLE_STACK.exec(wanted)?.[0] : undefined;
    if (files.length > 0) chosen.set(lane, reasons.planned({ files: named(files) }));
    else if (words) chosen.set(lane, reasons.asked({ words }));
    else if (refused) omitted.push({ lane, reason: reasons.ruledOut({ words: refused }) });
    else if (whole) chosen.set(lane, reasons.asked({ words: whole }));
    else if (classified.includes(lane)) chosen.set(lane, reasons.classified({ about: about[lane]() }));
    else if (lane === 'browser_qa' && chosen.has('frontend') && chosen.has('backend')) chosen.set(lane, reasons.meet());
    else omitted.push({ lane, reason: reasons.noSign({ about: about[lane]() }) });
  }

  /** A lane that is left out hands its own predecessors on. */
  const before = (lane: Lane): Lane[] =>
    UNIVERSE[lane].after.flatMap((earlier) => (chosen.has(earlier) ? earlier : before(earlier)));
  const selected = [...chosen].map(([lane, reason]) => {
    const files = filesOf(lane);
    const tasks = (plan?.tasks ?? []).flatMap((task) =>
      task.files.some((path) => files.includes(path)) ? task.id : [],
    );
    return { lane, reason, dependsOn: [...new Set(before(lane))], files: files.slice(0, MOST_FILES), tasks };
  });
  const mergeOwner = (['frontend', 'integration', 'backend'] as const).find((lane) => chosen.has(lane));
  return { selected, omitted, mergeOwner: selected.length < 2 ? null : (mergeOwner ?? selected.at(-1)?.lane ?? null) };
}
