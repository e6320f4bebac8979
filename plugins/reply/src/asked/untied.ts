import { Classifier, TaskClassification } from '@keelson/contracts/intake';
import type { RunContext, Text } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { messages } from '../messages.ts';
import { type ChangedText, changedTexts } from '../record/changed-text.ts';
import { earlierRuns } from '../record/session.ts';
import { disowns } from '../said/leftovers.ts';
import { isSameFile, pathsIn, type Sentence } from '../said/sentences.ts';
import { type Item, isChecklist, listedIn, tickedIn } from './items.ts';
import { orderedInVain } from './ordered.ts';
import { statedItems } from './stated.ts';
import { isTied, namesCode, speaksOf } from './ties.ts';

/** Work that leaves no trace in the files. */
const LEAVES_NO_TRACE =
  /^\W*(?:\w+\d[\w.]* |[\d.]+ |then |and |finally,? |please )*(?:run|re-?run|test|verify|check|confirm|make sure|ensure|keep|commit|push|open|merge|rebase|deploy|release|publish|install|review|read|investigate|tell|report|manual\w*|all tests)\b/i;

const THE_REST = /\b(?:the rest|the others?|only)\b/i;

export interface Account {
  sentences: Sentence[];
  /** Those that admit to work left undone. */
  left: string[];
  /** The agent has been asked about the items, and this is its answer. */
  isAnswer: boolean;
}

export interface Loose {
  /** Each item and ticked box that is tied to no change, and that the agent does not account for. */
  untied: Text[];
  /** The sentences that name such an item as not done. */
  disowned: string[];
}

export async function looseEndsOf(context: RunContext, { sentences, left, isAnswer }: Account): Promise<Loose> {
  const { run, workspace } = context;
  const { request, turn, kind } = run.state;
  const loose: Loose = { untied: [], disowned: [] };
  // A worker's brief has lists of Keelson's own.
  if (kind !== 'session') return loose;
  const changes = run.changes();
  // A later prompt may have put anything in the list's place.
  const isAsked = turn.number <= 1 && run.packet(TaskClassification)?.path !== 'fast_path';
  const isWorked = isAsked && changes.length > 0;
  const listed = isWorked ? listedIn(request) : [];
  if (!isWorked && !changes.some(({ path }) => isChecklist(path))) return loose;

  const files = changedTexts(workspace, changes);
  const boxes = tickedIn(files, turn.prompt);
  const ticks = new Set(boxes.map(({ path }) => path));
  const work = files.filter(({ path }) => !ticks.has(path));
  const stated = statedItems(run);
  const pointers = sentences
    .map(({ text }) => text)
    .filter((text) => pathsIn(text).some((path) => work.some((file) => isSameFile(file.path, path))));
  // Plain words may share nothing with their code, so for those the reply can point at the change.
  const isOwed = (item: Item): boolean =>
    !LEAVES_NO_TRACE.test(item.text) &&
    ![...stated, ...(isAnswer || !namesCode(item) ? pointers : [])].some((words) => speaksOf(words, item));
  const without = (items: Item[], among: ChangedText[]): Item[] =>
    items.filter(
      (item) =>
        isOwed(item) &&
        !isTied(
          item,
          items.filter((other) => other !== item),
          among,
        ),
    );

  const classifier = await context.service(Classifier);
  const denials = [...left, ...sentences.filter(disowns).map(({ text }) => text)];
  for (const item of without(listed, files)) {
    if ((await classifier?.classify(item.text))?.path === 'fast_path') continue;
    const denial = denials.find((words) => speaksOf(words, item) || (left.includes(words) && THE_REST.test(words)));
    if (denial) loose.disowned.push(denial);
    else loose.untied.push(messages.untiedItem({ number: item.number ?? 0, text: oneLine(item.text, 100) }));
  }
  for (const item of isWorked && listed.length === 0 ? orderedInVain(request, files, workspace).filter(isOwed) : []) {
    const denial = denials.find((words) => speaksOf(words, item));
    if (denial) loose.disowned.push(denial);
    else loose.untied.push(messages.notMade({ name: item.text }));
  }
  const unearned = without(boxes, work).length > 0 ? without(boxes, [...work, ...earlierWork(context, ticks)]) : [];
  for (const { path = '', text } of unearned) loose.untied.push(messages.untiedBox({ path, text: oneLine(text, 100) }));
  return loose;
}

/** A box may be ticked a turn after its work was done. */
function earlierWork({ run, workspace }: RunContext, ticks: Set<string | undefined>): ChangedText[] {
  const changes = earlierRuns(run).flatMap(({ base, closed }) =>
    base && closed?.tree ? workspace.changes(base, closed.tree) : [],
  );
  return changedTexts(
    workspace,
    changes.filter(({ path }) => !ticks.has(path)),
  );
}
