// Reads the two files again and brings the ledger up to date. It loads the YAML parser, so hooks import it late.

import type { RunView, Text } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { sha256, writeAtomically } from '@keelson/workspace';
import { history, locked, readSheet, record } from './file/store.ts';
import { type Doubt, LEDGER_VERSION, type Ledger, ledgerFile, readLedger, stampsOf } from './ledger.ts';
import { EXTERNAL, problemsOf, waits } from './links.ts';
import { aboutOf, type Item, itemOf, type Mutable, mutableOf } from './model.ts';
import { enforces, type Planning } from './options.ts';
import { fileOf } from './places.ts';
import { committedWitnesses } from './witness/committed.ts';
import { type Examiner, examinerFor } from './witness/evidence.ts';

/** Who took out an unknown that is no longer in the file. `unsure` leaves that to the next hook. */
export type Editor = 'agent' | 'person' | 'unsure';

export interface Setting {
  editor: Editor;
  run?: RunView;
  /** Runs under the lock, before the files are read. */
  first?(ledger: Ledger): void;
}

const KEPT_PROOFS = 5_000;
const CLAIM_CHARS = 160;

export const proofKey = ({ id, claim, evidence }: Pick<Mutable, 'id' | 'claim' | 'evidence'>): string =>
  sha256(JSON.stringify([id, claim, evidence])).slice(0, 20);

export const pastIds = (root: string): Set<string> =>
  new Set(history(root).flatMap(({ event, id }) => (/^(done|cleared|dropped)$/.test(event) ? id : [])));

const emptyLedger = (): Ledger => ({
  v: LEDGER_VERSION,
  mutables: { stamp: '', file: '', doubts: [] },
  prd: { stamp: '', file: '', open: [], workable: [], heavy: [], problems: [] },
  proven: {},
  commands: [],
});

export function survey(context: Planning, { editor, run, first }: Setting): Promise<Ledger> {
  const { root } = context.project;
  return locked(root, () => {
    const ledger = readLedger(root) ?? emptyLedger();
    first?.(ledger);
    // Taken before the reading, so that a change in between is seen next time.
    const stamps = stampsOf(context);
    const examiner = examinerFor(context, ledger.commands, run);
    let mutables: Mutable[] = [];
    const failure = brokenBy(() => {
      mutables = readSheet(root, 'mutables').entries.map(mutableOf);
    });
    const earlier = ledger.mutables.doubts;
    const gone = failure ? [] : earlier.filter(({ id }) => !mutables.some((mutable) => mutable.id === id));
    const doubts = failure ? earlier : doubtsIn(mutables, ledger, examiner, context);
    for (const doubt of gone) {
      if (doubt.removed || editor !== 'person') doubts.push({ ...doubt, removed: doubt.removed || editor === 'agent' });
      else record(root, { event: 'dropped', id: doubt.id, fields: { claim: doubt.claim } });
    }
    const isSettled = editor !== 'unsure' || gone.every(({ removed }) => removed);
    const stamp = isSettled ? stamps.mutables : '';
    ledger.mutables = { stamp, file: fileOf(root, 'mutables'), broken: failure, doubts };

    const broken = brokenBy(() => Object.assign(ledger.prd, summaryOf(mutables, ledger, examiner, context)));
    Object.assign(ledger.prd, { stamp: stamps.prd, file: fileOf(root, 'prd'), broken });
    ledger.proven = Object.fromEntries(Object.entries(ledger.proven).slice(-KEPT_PROOFS));
    writeAtomically(ledgerFile(root), JSON.stringify(ledger));
    return ledger;
  });
}

function brokenBy(read: () => unknown): Text | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (isKeelsonError(error)) return error.text;
    throw error;
  }
}

function doubtsIn(mutables: Mutable[], ledger: Ledger, examine: Examiner, context: Planning): Doubt[] {
  const watched = new Set(ledger.mutables.doubts.map(({ id }) => id));
  const inherits = committedWitnesses(context);
  return mutables.flatMap((mutable): Doubt[] => {
    const { id, line } = mutable;
    const doubt = { id, line, claim: mutable.claim.slice(0, CLAIM_CHARS) };
    if (!mutable.saysWitnessed) return [doubt];
    const key = proofKey(mutable);
    const known = ledger.proven[key];
    const mayInherit = !enforces(context, 'ownEvidence');
    if (known && (known !== 'commit' || mayInherit)) return [];
    const finding = examine(mutable.evidence, [mutable.claim]);
    if ('proof' in finding) ledger.proven[key] = finding.proof;
    else if (mayInherit && !watched.has(id) && inherits(mutable, finding)) ledger.proven[key] = 'commit';
    else return [{ ...doubt, flaw: finding.flaw }];
    return [];
  });
}

function summaryOf(mutables: Mutable[], ledger: Ledger, examine: Examiner, context: Planning): Partial<Ledger['prd']> {
  const { root } = context.project;
  const { entries, file } = readSheet(root, 'prd');
  const items = entries.map(itemOf);
  const open = items.filter(({ status }) => status !== 'completed');
  const known = new Set(mutables.map(({ id }) => id));
  const watched = new Set(ledger.prd.heavy.map(({ id }) => id));
  const isProven = (id: string): boolean => known.has(id) && !ledger.mutables.doubts.some((doubt) => doubt.id === id);

  const heavy = open.flatMap((item) => {
    const { id, line, subject, evidence, files } = item;
    if (item.load <= context.options.heavyLoad || (item.mutables.length > 0 && item.mutables.every(isProven)))
      return [];
    const doubt = { id, line, files, claim: subject.slice(0, CLAIM_CHARS), started: item.status === 'in_progress' };
    if (item.authorization !== 'witnessed') return doubt;
    // An item that arrives as witnessed is taken at its word. One that is flipped to it has to show why.
    const key = proofKey({ id, claim: '', evidence });
    if (ledger.proven[key] || (!watched.has(id) && !enforces(context, 'ownEvidence'))) return [];
    const finding = examine(evidence, [aboutOf(item)]);
    if ('flaw' in finding) return { ...doubt, flaw: finding.flaw };
    ledger.proven[key] = finding.proof;
    return [];
  });
  const stuck = waitingOutside(open);
  return {
    open: open.map(({ id }) => id),
    workable: open.flatMap(({ id }) => (stuck.has(id) ? [] : id)),
    heavy,
    problems: problemsOf(items, file, known, pastIds(root))
      .slice(0, 3)
      .map(({ message }) => message),
  };
}

/** The items that no work of the agent's can free, and those that wait for them. */
export function waitingOutside(open: Item[]): Set<string> {
  const links = waits(open);
  const isStuck = ({ id, status, blockedBy }: Item): boolean =>
    blockedBy.includes(EXTERNAL) || (status === 'blocked' && links.get(id)?.length === 0);
  const stuck = new Set(open.filter(isStuck).map(({ id }) => id));
  for (const id of stuck) for (const [other, needs] of links) if (needs.includes(id)) stuck.add(other);
  return stuck;
}
