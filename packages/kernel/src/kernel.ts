// The composition root: the only file that knows how the parts are made. No plugin sees the container.
import 'reflect-metadata/lite';
import { USER_COMMANDS } from '@keelson/contracts/cli';
import type {
  Caller,
  CallOptions,
  CallResult,
  Context,
  Host,
  OfferedAsset,
  Project,
  Relay,
  Service,
} from '@keelson/contracts/kernel';
import type { Action, Decision, Text } from '@keelson/protocol';
import { privateFolder, redact, refuseHome, Workspace } from '@keelson/workspace';
import { container, type DependencyContainer, instanceCachingFactory } from 'tsyringe';
import { handle } from './actions.ts';
import { Bus } from './bus.ts';
import { type PluginSlot, Plugins } from './plugins.ts';
import { type Opening, Run } from './run.ts';
import { RunStore } from './run-store.ts';

export interface KernelSetup {
  project: Project;
  plugins: readonly PluginSlot[];
  surface: Context['surface'];
  env: NodeJS.ProcessEnv;
  /** Runs are kept under `.keelson/state/<profile>`. */
  profile?: string;
  /** What went wrong while choosing plugins. Each makes a run degraded. */
  problems?: { source: string; reason: Text }[];
  /** The config could not be read, so nothing is refused. */
  lenient?: boolean;
  /** The age of the process, in seconds, when it began with the action. With this, what the action cost is noted. */
  began?: number;
  /** Of the project's root, where the caller has a better one than a new `Workspace`. */
  workspace?: Workspace;
  now?(): number;
}

/** Made for one hook or one command: it does not notice what other processes write between its transactions. */
export interface Kernel {
  handle(action: Action): Promise<Decision>;
  call(operation: string, input: unknown, options?: CallOptions): Promise<CallResult>;
  /** What the enabled plugins offer to hosts. */
  assets(): Promise<OfferedAsset[]>;
  /** Throws if the caller is an agent that Keelson governs. */
  requireUser(command: string, caller: Caller | undefined): void;
}

export function createKernel(setup: KernelSetup): Kernel {
  const { project, surface, env, profile = 'default', problems = [], lenient, now = Date.now } = setup;
  const root = container.createChildContainer();
  const once = <Part>(make: () => Part) => ({ useFactory: instanceCachingFactory(make) });

  const plugins = new Plugins(setup.plugins);
  const store = new RunStore(project.root, profile, now);
  root.register(
    Bus,
    once(() => new Bus(plugins)),
  );
  root.register(
    Workspace,
    once(() => setup.workspace ?? new Workspace(project.root)),
  );

  const service = async <Api>({ id }: Service<Api>): Promise<Api | undefined> =>
    root.isRegistered(id) ? root.resolve<Promise<Api>>(id) : undefined;
  const hosts = async (): Promise<Host[]> => {
    const loading = plugins.enabled.filter(({ manifest }) => manifest.host).map((slot) => plugins.load(slot));
    return (await Promise.all(loading)).flatMap(({ plugin }) => plugin.host ?? []);
  };
  const services = <Api>({ id }: Service<Api>): Promise<Api[]> =>
    Promise.all(root.isRegistered(id) ? root.resolveAll<Promise<Api>>(id) : []);
  const operations = [
    ...USER_COMMANDS.map((name) => ({ name, caller: 'user' as const })),
    ...plugins.all.flatMap(({ manifest, enabled }) =>
      manifest.operations.map(({ name, caller }) => ({ name, caller, off: !enabled })),
    ),
  ];
  const protectedFiles = plugins.all.flatMap(({ manifest }) => manifest.protects ?? []);
  const shared = { project, surface, env, now, service, services, hosts, operations, protectedFiles };
  const contextIn = (scope: DependencyContainer): Omit<Context, 'options'> => {
    return { ...shared, workspace: scope.resolve(Workspace) };
  };

  for (const slot of plugins.enabled) {
    for (const id of slot.manifest.services) {
      const create = async (): Promise<unknown> => {
        const { plugin, options } = await plugins.load(slot);
        return plugin.services?.find(({ token }) => token.id === id)?.create({ ...contextIn(root), options });
      };
      root.register(id, once(create));
    }
  }

  /** Each run has a child container, whose workspace is the folder where that run's work happens. */
  const run = (id: string, workdir = store.log(id).state?.workdir): Run => {
    const scope = root.createChildContainer();
    if (workdir)
      scope.register(
        Workspace,
        once(() => new Workspace(workdir, project.root)),
      );
    return new Run({
      log: store.log(id),
      bus: scope.resolve(Bus),
      store,
      plugins: plugins.all,
      context: contextIn(scope),
    });
  };

  const open = async (opening: Opening): Promise<Run> => {
    if (surface !== 'hook') refuseHome(project.root);
    privateFolder(project.root, 'state');
    const id = store.newId();
    const opened = run(id, opening.workdir);
    // In a host, the base waits until it is needed.
    const base = opening.base ?? (surface === 'hook' ? undefined : opened.workspace.snapshot());
    await opened.log.append({
      type: 'run.opened',
      id,
      ...opening,
      request: redact(opening.request),
      base,
      mode: project.mode,
    });
    if (surface !== 'hook') for (const { source, reason } of problems) await opened.degrade(source, 'start-up', reason);
    if (opening.session) store.assign(opening.host, opening.session, id);
    return opened;
  };

  const relay = (): Relay => ({
    operations: plugins.enabled.flatMap(({ manifest }) => manifest.operations),
    call: (name, input, options) => createKernel({ ...setup, surface: 'mcp' }).call(name, input, options),
    act: (action) => createKernel({ ...setup, surface: 'hook' }).handle(action),
  });

  return {
    handle: (action) =>
      handle(action, {
        store,
        root: project.root,
        mode: project.mode,
        failClosed: project.failClosed ?? project.mode === 'strict',
        problems,
        lenient,
        began: setup.began,
        now,
        run,
        open,
      }),
    call: async (name, input, options = {}) =>
      (await import('./operations.ts')).call(
        name,
        input,
        { plugins, store, relay, context: contextIn(root), run, open },
        options,
      ),
    async assets() {
      const offered: OfferedAsset[] = [];
      for (const slot of plugins.enabled.filter(({ manifest }) => manifest.assets)) {
        const { plugin, options } = await plugins.load(slot);
        const assets = (await plugin.assets?.({ ...contextIn(root), options })) ?? [];
        offered.push(...assets.map((asset) => ({ ...asset, owner: plugin.name })));
      }
      return offered;
    },
    requireUser: (command, caller) => store.refuseAgent(command, caller),
  };
}
