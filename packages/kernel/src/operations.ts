import type {
  Caller,
  CallOptions,
  CallResult,
  Context,
  OperationContext,
  Plugin,
  Relay,
  RunControl,
  Runs,
} from '@keelson/contracts/kernel';
import {
  causeOf,
  describeProblems,
  EXIT,
  isKeelsonError,
  KeelsonError,
  TERMINAL,
  textOf,
  validate,
} from '@keelson/protocol';
import { attending, pathWithin, redact } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Plugins } from './plugins.ts';
import type { Opening, Run } from './run.ts';
import type { RunStore } from './run-store.ts';
import { advance, close, returnTo } from './stages.ts';

export interface Desk {
  plugins: Plugins;
  store: RunStore;
  relay(): Relay;
  context: Omit<Context, 'options'>;
  run(id: string): Run;
  open(run: Opening): Promise<Run>;
}

/** Stands for a person or an agent who calls `plan` and `finish` where no hook runs. */
const SHELL_SESSION = 'shell';

export async function call(name: string, input: unknown, desk: Desk, options: CallOptions): Promise<CallResult> {
  const owners = desk.plugins.all.filter(({ manifest }) =>
    manifest.operations.some((offered) => offered.name === name),
  );
  const slot = owners.find(({ enabled }) => enabled);
  if (!slot) {
    const plugin = owners[0]?.manifest.name;
    throw new KeelsonError(plugin ? messages.pluginOff({ name, plugin }) : messages.noSuchOperation({ name }));
  }
  // Wrong options are bad input. Found later, they would only degrade the run, and a gate would silently be missing.
  for (const other of desk.plugins.enabled) if (other.options && !other.external) await desk.plugins.load(other);
  const loaded = await desk.plugins.load(slot);
  const operation = loaded.plugin.operations?.find((offered) => offered.name === name);
  if (!operation) throw new KeelsonError(messages.noSuchOperation({ name }));
  if (desk.context.surface !== 'cli' && (operation.caller ?? 'anyone') !== 'anyone') {
    throw new KeelsonError(messages.shellOnly({ name }));
  }
  if (operation.caller === 'user') desk.store.refuseAgent(name, options.caller);

  const given = operation.input ? await validate(operation.input, input) : ({ ok: true, value: input } as const);
  if (!given.ok) throw new KeelsonError(messages.badInput({ name, problems: describeProblems(given.problems) }));
  const context: OperationContext = {
    ...desk.context,
    options: loaded.options,
    caller: options.caller,
    runs: runsFor(loaded.plugin, driven(desk, options), options.caller),
    relay: desk.relay(),
    progress: options.progress ?? (() => {}),
    signal: options.signal ?? new AbortController().signal,
  };
  // A third party's failure is not to be reported as Keelson's.
  const blamed = (error: unknown): unknown =>
    slot.external && !isKeelsonError(error) && !context.env.KEELSON_DEBUG
      ? new KeelsonError(messages.operationFailed({ plugin: loaded.plugin.name, name, cause: redact(causeOf(error)) }))
      : error;
  try {
    const output = await operation.run(given.value, context);
    const promised = operation.output && (await validate(operation.output, output));
    if (promised?.ok === false)
      throw new Error(textOf(messages.badOutput({ name, problems: describeProblems(promised.problems) })));
    const text = (): string => {
      try {
        return operation.present?.(output) ?? JSON.stringify(output, null, 2);
      } catch (error) {
        throw blamed(error);
      }
    };
    return { output, text, exitCode: operation.exitCode?.(output) ?? EXIT.ok };
  } catch (error) {
    throw blamed(error);
  }
}

function driven(desk: Desk, { signal: interrupt, progress }: CallOptions): Desk {
  return {
    ...desk,
    run: (id) => Object.assign(desk.run(id), { interrupt, progress }),
    open: async (run) => Object.assign(await desk.open(run), { interrupt, progress }),
  };
}

function runsFor(plugin: Plugin, desk: Desk, caller: Caller | undefined): Runs {
  const { store } = desk;
  const control = (run: Run): RunControl => ({
    get state() {
      return run.state;
    },
    folder: run.folder,
    packet: (type) => run.packet(type),
    changes: () => run.changes(),
    entries: (id) => run.entries(id),
    earlier: () => run.earlier(),
    others: () => run.others(),
    contribute: (contribution) => run.contribute(contribution, plugin),
    advance(through, how) {
      const work = () => attending(run.folder, () => advance(run, through, how));
      return how?.brief ? store.briefly(work) : work();
    },
    returnTo: (stage, reason) => returnTo(run, stage, reason),
    close: (as) => store.briefly(() => close(run, as)),
    watch: (listener) => run.log.watch((entries) => entries.forEach(listener)),
  });
  return {
    open: async ({ current, tree, ...run }) => {
      const opened = await desk.open({ ...run, host: TERMINAL, session: current ? SHELL_SESSION : '' });
      return control(Object.assign(opened, { tree }));
    },
    current: () => {
      const id = store.runOfCaller(caller) ?? store.runOf(TERMINAL, SHELL_SESSION);
      return id ? control(desk.run(id)) : undefined;
    },
    get: (id) => control(desk.run(store.resolve(id))),
    latest: () => (caller && store.runOfCaller(caller)) ?? store.ids()[0],
    ids: () => store.ids(),
    verify: (part) => {
      const run = store.resolve(part);
      const log = store.log(run);
      const found = log.verify();
      return { run, ok: !found.problem, file: pathWithin(desk.context.project.root, log.file) ?? log.file, ...found };
    },
  };
}
