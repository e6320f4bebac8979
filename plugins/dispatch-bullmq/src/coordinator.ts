// Lanes on other machines, as `keelson run` sees them.
import { setMaxListeners } from 'node:events';
import type { LaneJob, LanePool } from '@keelson/contracts/dispatch';
import { type Context, KeelsonError, type Workspace } from '@keelson/plugin-kit';
import { describeProblems, validate } from '@keelson/protocol';
import { withoutPassword, writeAtomically } from '@keelson/workspace';
import { Jobs } from './jobs.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { connect } from './redis.ts';
import { addressOf, queueOf, Remote } from './remote.ts';
import { narrowed } from './traits.ts';
import { replySchema, WIRE_VERSION } from './wire.ts';

/** Every lane that is ready goes into the queue. The workers' slots decide how many run. */
const CAPACITY = 10_000;

export async function openQueue(
  { workspace, queue, remote: given }: { workspace: Workspace; queue: string; remote: string },
  context: Context<Options>,
): Promise<LanePool> {
  const redis = await connect(queue, context);
  const address = addressOf(given, workspace);
  const remote = new Remote(address, workspace);
  await remote.probe().catch((error) => {
    redis.disconnect();
    throw error;
  });
  const { waitSeconds } = context.options;
  const jobs = new Jobs({
    redis,
    name: queueOf(address),
    url: withoutPassword(queue),
    remote: remote.shown,
    waitSeconds,
  });

  /** By tree, the commit that the remote has. The first is the parent of the others, so only differences travel. */
  const commits = new Map<string, Promise<string>>();
  const commitOf = ({ run, from }: LaneJob): Promise<string> => {
    const [first] = commits.values();
    const commit = commits.get(from) ?? Promise.resolve(first).then((parent) => remote.send(run, from, run, parent));
    commits.set(from, commit);
    return commit;
  };

  return {
    capacity: CAPACITY,
    async run(job, { signal, outputFile, started }) {
      setMaxListeners(0, signal);
      const commit = await commitOf(job);
      const reply = await validate(replySchema, await jobs.ask({ v: WIRE_VERSION, commit, job }, signal, started));
      if (!reply.ok) {
        throw new KeelsonError(messages.badResult({ task: job.task.id, problems: describeProblems(reply.problems) }));
      }
      const { commit: theirs, output, result } = reply.value;
      const tree = theirs === commit ? job.from : await remote.receive(job.run, theirs);
      if (!commits.has(tree)) commits.set(tree, Promise.resolve(theirs));
      writeAtomically(outputFile, output);
      return { ...result, tree, traits: narrowed(result.traits) };
    },
    async close(run) {
      await jobs.close();
      // Every result that counts is on this machine. Refs that cannot be removed now go when the run is resumed.
      if (run) await remote.forget(run).catch(() => {});
    },
  };
}
