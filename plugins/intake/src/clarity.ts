// The clarity gate and its Critical–Fetch loop: translate the wish, read the project, enrich the intent, then ask.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { IntentCard } from '@keelson/contracts/intake';
import { answerTo, type DataOf, type RunContext, textOf } from '@keelson/plugin-kit';
import type { Choice } from '@keelson/protocol';
import type { Prompt } from './clauses.ts';
import { questions } from './question-messages.ts';
import type { Gap } from './records.ts';
import { signalIn } from './signals.ts';

type Card = DataOf<typeof IntentCard>;
type Dimension = Card['dimensions'][number];

/** Only the plainest cases. The agent states the rest with `keelson intent --unclear`. */
export function gapsIn(prompt: Prompt): Gap[] {
  // A second sentence or clause nearly always supplies what the first one lacks.
  const isBare = prompt.sentences.length === 1 && prompt.sentences[0]?.clauses.length === 1 && !prompt.pastedFailure;
  return [
    ...(isBare && signalIn(prompt, 'irreversible') ? (['risk'] as const) : []),
    ...(isBare && signalIn(prompt, 'wishful') ? (['scope'] as const) : []),
  ];
}

/** The recommended answer is first. */
const ANSWERS = {
  scope: ['small', 'propose', 'broad'],
  risk: ['preview', 'backup', 'outright'],
  direction: ['patch', 'rewrite'],
} as const;
/** After these, nothing may change. */
export const HOLDING_ANSWERS = ['propose', 'preview'];
const CHANGES = { scope: 'scope', target: 'non_goals', risk: 'risk', direction: 'route' } as const;

const NOT_SOURCE = /^(?:\.|(?:node_modules|dist|build|target|vendor|coverage|docs?|tests?|__\w+)$)/;
const MOST_AREAS = 3;

function areasOf(root: string): string[] {
  const foldersIn = (parent: string): string[] => {
    try {
      return readdirSync(join(root, parent), { withFileTypes: true })
        .filter((entry) => entry.isDirectory() && !NOT_SOURCE.test(entry.name))
        .map(({ name }) => `${parent}${name}/`);
    } catch {
      return [];
    }
  };
  const sizeOf = (folder: string): number => foldersIn(folder).length;
  const areas = [foldersIn('src/'), foldersIn('packages/'), foldersIn('')].find((each) => each.length >= 2) ?? [];
  return areas.sort((a, b) => sizeOf(b) - sizeOf(a) || a.localeCompare(b)).slice(0, MOST_AREAS);
}

function choiceOn(gap: Gap): Choice {
  const options = ANSWERS[gap].map((id) => ({ id, label: questions[id](), description: questions[`${id}Means`]() }));
  return { id: `intake.${gap}`, question: questions[gap](), options };
}

function choiceOfArea(areas: string[]): Choice {
  const options = areas.map((area) => ({ id: area, label: area, description: questions.areaMeans({ area }) }));
  const all = { id: 'all', label: questions.everywhere(), description: questions.everywhereMeans() };
  return { id: 'intake.target', question: questions.target(), options: [...options, all] };
}

export interface Clarity {
  card: Card;
  /** The one question of this round. */
  choice?: Choice;
  /** What the answers add to the intent. */
  criteria: string[];
  nonGoals: string[];
}

export function clarify(
  goal: string,
  { guessed, stated }: Record<'guessed' | 'stated', Gap[]>,
  loopMax: number,
  { run, project }: RunContext,
): Clarity {
  const card: Card = {
    understanding: goal,
    context: [],
    dimensions: [],
    round: 0,
    criticalFetchLoopMax: loopMax,
    choiceSurfaceState: 'not_allowed',
  };
  const clarity: Clarity = { card, criteria: [], nonGoals: [] };

  /** Returns the option that the user took. Once the rounds are used up, the recommended one is assumed. */
  const settle = (name: Dimension['name'], choice: Choice): string | undefined => {
    const given = answerTo(run, choice.id);
    const asks = !given && card.round < loopMax;
    if (given || asks) card.round += 1;
    const option = choice.options.find(({ id }) => id === given?.option) ?? choice.options[0];
    const answer = given?.words ?? textOf(option?.description ?? '');
    card.dimensions.push({
      name,
      changes: CHANGES[name],
      ...(asks ? { status: 'asked' } : { status: given ? 'answered' : 'assumed', answer }),
    });
    if (asks) [clarity.choice, card.choiceSurfaceState] = [choice, 'critical_clarification_allowed'];
    else if (given && !HOLDING_ANSWERS.includes(given.option ?? '')) {
      clarity[name === 'target' && given.option !== 'all' ? 'nonGoals' : 'criteria'].push(answer);
    }
    return given?.option;
  };

  for (const gap of new Set([...stated, ...guessed])) {
    if (clarity.choice) break;
    const [before] = gap === 'scope' && !stated.includes(gap) ? run.earlier() : [];
    if (before) {
      // In the middle of a conversation, "improve the code" means the code that was being talked about.
      card.context.push(before.request.slice(0, 200));
      card.dimensions.push({ name: gap, changes: CHANGES[gap], status: 'read', answer: card.context[0] });
    } else if (settle(gap, choiceOn(gap)) === 'broad') {
      card.context = areasOf(project.root);
      if (card.context.length >= 2) settle('target', choiceOfArea(card.context));
    }
  }
  return clarity;
}
