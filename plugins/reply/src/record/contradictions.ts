// Holds each claim against the facts. Only what they show to be false counts, never what they leave open.
import type { CheckKind } from '@keelson/contracts/verify';
import type { Text } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Claim } from '../said/claims.ts';
import { isSameFile } from '../said/sentences.ts';
import { mayHaveWorked, type Reading, readCommand } from './commands.ts';
import type { Deed, Facts } from './facts.ts';

export interface Contradiction {
  said: string;
  record: Text;
}

type Command = Extract<Deed, { type: 'command' }> & Reading;
type Read = Exclude<Deed, { type: 'command' }> | Command;
type Known = Omit<Facts, 'deeds'> & { deeds: Read[]; commands: Command[]; hasUnseen: boolean };

export function contradictionsOf(claims: Claim[], facts: Facts): Contradiction[] {
  const deeds = facts.deeds.map((deed) => (deed.type === 'command' ? { ...deed, ...readCommand(deed.text) } : deed));
  const commands = deeds.filter((deed) => deed.type === 'command');
  const known = { ...facts, deeds, commands, hasUnseen: deeds.some(({ type }) => type === 'unseen') };
  const found = new Map<string, Contradiction>();
  for (const claim of claims) {
    const record = found.has(claim.said) ? undefined : against(claim, known);
    if (record) found.set(claim.said, { said: claim.said, record });
  }
  return [...found.values()];
}

function against(claim: Claim, known: Known): Text | undefined {
  switch (claim.about) {
    case 'checks':
      return failureOf(claim.kinds, known) ?? neverRan(claim.kinds, known) ?? miscounted(claim.count, known);
    case 'tests':
      return testsMissing(claim, known);
    case 'creation':
      return isWritten(claim.path, known) || known.exists(claim.path)
        ? unchanged(claim.path, known)
        : messages.noSuchFile(claim);
    case 'change':
      return (
        nothingChanged(known) ??
        (claim.path ? unchanged(claim.path, known) : undefined) ??
        (claim.leads && known.isIdleTurn ? messages.nothingChangedSince() : undefined)
      );
    case 'proof':
      return known.unshown ? messages.unshown({ why: known.unshown }) : undefined;
    case 'commit': {
      const path = !known.hasUnseen && !known.commands.some(({ ok, commits }) => ok && commits) && known.uncommitted();
      return path ? messages.notCommitted({ path }) : undefined;
    }
    case 'push': {
      const mayHave = known.hasUnseen || known.commands.some(({ ok, pushes }) => ok && pushes);
      return !mayHave && known.isUnpushed() ? messages.notPushed() : undefined;
    }
  }
}

/**
 * A failure that Keelson saw stands until the same command passes. One in the agent's own shell says less, since
 * only its status is known, so anything that may have mended or repeated it takes it back.
 */
function failureOf(kinds: CheckKind[], { deeds }: Known): Text | undefined {
  const failure = deeds.findLast((deed, at) => {
    const later = deeds.slice(at + 1);
    if (deed.type === 'check') {
      const kind = deed.kind ?? readCommand(deed.command).stands;
      const isRepeated = later.some((next) => next.type === 'command' && next.ok && next.text.includes(deed.command));
      return deed.failed && !isRepeated && (kind ? kinds.includes(kind) : kinds.length > 1);
    }
    if (deed.type !== 'command' || deed.ok !== false || !deed.stands || !kinds.includes(deed.stands)) return false;
    const { stands } = deed;
    return later.every((next) => next.type === 'command' && !next.hasEffects && !next.mayRun.includes(stands));
  });
  const command = failure?.type === 'check' ? failure.command : failure?.type === 'command' && failure.text;
  return command ? messages.failed({ command: oneLine(command, 80) }) : undefined;
}

function neverRan(kinds: CheckKind[], { deeds, earlier }: Known): Text | undefined {
  // Tests, a linter and a compiler all show something of types and of the build, and one task often runs several.
  const shows = (ran: CheckKind | undefined): boolean =>
    !ran || kinds.includes(ran) || (!kinds.includes('test') && (!kinds.includes('lint') || ran !== 'test'));
  const mayHave = deeds.some((deed) =>
    deed.type === 'command'
      ? deed.mayRun.some(shows)
      : deed.type === 'check'
        ? shows(deed.kind)
        : deed.type === 'unseen',
  );
  return mayHave || earlier.ranCommands ? undefined : messages.neverRan();
}

/** An agent that ran the tests itself may have its number from another way of counting. */
function miscounted(claimed: number | undefined, { deeds, commands, hasUnseen }: Known): Text | undefined {
  const checks = deeds.flatMap((deed) => (deed.type === 'check' && deed.kind === 'test' ? deed : []));
  const count = checks.reduce((sum, { tests }) => sum + (tests ?? Number.POSITIVE_INFINITY), 0);
  const command = checks.at(-1)?.command;
  if (!claimed || !command || claimed <= count || hasUnseen) return undefined;
  return commands.some(({ mayRun }) => mayRun.includes('test')) ? undefined : messages.fewerRan({ command, count });
}

function testsMissing({ count = 1, path }: Extract<Claim, { about: 'tests' }>, known: Known): Text | undefined {
  const outside = known.deeds
    .flatMap((deed) => (deed.type === 'edit' ? deed.paths : []))
    .filter((file) => !known.changed.includes(file));
  const wereElsewhere = [...known.earlier.changed, ...outside].some(
    (file) => fileKind(file) === 'test' || file.endsWith('.rs'),
  );
  const most = wereElsewhere || !known.isWork ? count : known.mostTestsAdded();
  if (most < count) return most === 0 ? messages.noTestAdded() : messages.fewerAdded({ count: most });
  return path ? unchanged(path, known) : undefined;
}

/** An ignored file, or one outside the project, shows only in the call that wrote it. */
function isWritten(path: string, { changed, earlier, deeds, commands }: Known): boolean {
  const edited = deeds.flatMap((deed) => (deed.type === 'edit' ? deed.paths : []));
  const name = path.slice(path.lastIndexOf('/') + 1);
  return (
    [...changed, ...earlier.changed, ...edited].some((file) => isSameFile(file, name)) ||
    commands.some(({ text, hasEffects }) => hasEffects && text.includes(name))
  );
}

const unchanged = (path: string, known: Known): Text | undefined =>
  known.isWork && !isWritten(path, known) && known.exists(path) ? messages.fileUnchanged({ path }) : undefined;

function nothingChanged({ isWork, changed, earlier, deeds }: Known): Text | undefined {
  return isWork && changed.length + earlier.changed.length === 0 && !deeds.some(mayHaveWorked)
    ? messages.nothingChanged()
    : undefined;
}
