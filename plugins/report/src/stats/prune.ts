// Removes old runs. Their tallies and receipts stay.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@keelson/plugin-kit';
import { readText, type Workspace } from '@keelson/workspace';
import type { Options } from '../options.ts';
import { DAY_MS } from './daily.ts';
import { record, runsIn } from './ledger.ts';
import { tallyOf } from './tally.ts';

export interface Pruned {
  removed: number;
  kept: number;
  bytes: number;
}

const filesIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );

function remove(files: string[], before = Number.POSITIVE_INFINITY): number {
  return files.reduce((bytes, file) => {
    const found = lstatSync(file, { throwIfNoEntry: false });
    if (!found || found.mtimeMs >= before) return bytes;
    rmSync(file, { force: true });
    return bytes + found.size;
  }, 0);
}

/** Git gives an object a new time whenever it is stored again, so one that a run is about to name is never old. */
function removeObjects(workspace: Workspace, logs: string[], before: number): number {
  const idOf = (file: string): string => file.slice(workspace.objects.length).replace(/\W/g, '');
  const loose = filesIn(workspace.objects).filter((file) => /^[\da-f]{40,64}$/.test(idOf(file)));
  const own = new Set(loose.map(idOf));
  const named = logs.flatMap((log) =>
    (readText(log)?.match(/(?<=")[\da-f]{40,64}(?=")/g) ?? []).filter((id) => own.has(id)),
  );
  const input = [...new Set(named)].map((id) => `${id}\n`).join('');
  const listed = workspace.git(['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--stdin'], {
    input,
  });
  const needed = new Set(listed.toString().split('\n'));
  return remove(
    loose.filter((file) => !needed.has(idOf(file))),
    before,
  );
}

/** With a time to end by, it may leave work for the next call, and does not start git. */
export function pruneRuns(
  runs: string,
  { options: { keepDays, keepRuns }, workspace, now }: Context<Options>,
  { dryRun = false, until = Number.POSITIVE_INFINITY } = {},
): Pruned {
  const before = now() - keepDays * DAY_MS;
  const all = runsIn(runs);
  const old = all.slice(0, -keepRuns).filter(({ changedMs }) => changedMs < before);
  if (dryRun || all.length === 0) return { removed: old.length, kept: all.length - old.length, bytes: 0 };

  const gone = new Set<string>();
  let bytes = 0;
  for (const { id } of old) {
    if (now() > until) break;
    const folder = join(runs, id);
    record(runs, [tallyOf(folder, id)]);
    if (existsSync(join(folder, 'receipt.json'))) {
      mkdirSync(join(runs, '..', 'receipts'), { recursive: true });
      renameSync(join(folder, 'receipt.json'), join(runs, '..', 'receipts', `${id}.json`));
    }
    // The log goes last: while it is there, a kill leaves a run that the next call removes.
    bytes += remove(filesIn(folder).sort((a, b) => Number(a.endsWith('log.jsonl')) - Number(b.endsWith('log.jsonl'))));
    rmSync(folder, { recursive: true, force: true });
    gone.add(id);
  }
  const kept = new Set(all.map(({ id }) => id).filter((id) => !gone.has(id)));
  if (until === Number.POSITIVE_INFINITY) {
    const pointers = filesIn(join(runs, '..', 'sessions')).filter((file) => file.endsWith('.json'));
    bytes += remove(
      pointers.filter((file) => !kept.has(/"run":"(.*?)"/.exec(readText(file) ?? '')?.[1] ?? '')),
      before,
    );
    if (existsSync(join(runs, '..', 'tallies.jsonl')))
      bytes += removeObjects(
        workspace,
        [...kept].flatMap((id) => [join(runs, id, 'log.jsonl'), join(runs, id, 'writes', 'journal.jsonl')]),
        before,
      );
  }
  return { removed: gone.size, kept: kept.size, bytes };
}
