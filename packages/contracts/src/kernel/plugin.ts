// Everything that a plugin is, receives and returns.
import type {
  Action,
  ActionOf,
  Catalogue,
  Choice,
  ChoiceAnswer,
  Decision,
  Entry,
  Finding,
  Json,
  JsonSchema,
  Mode,
  Objection,
  Origin,
  PacketType,
  RunKind,
  Schema,
  Stage,
  StageEnding,
  Text,
  Verdict,
  Waiver,
} from '@keelson/protocol';
import type { Change, Workspace } from '@keelson/workspace';
import type { Asset, Installer } from './installer.ts';
import type { AskedChoice, RunState } from './state.ts';

export const API_VERSION = 1;

type Awaitable<Value> = Value | Promise<Value>;

export interface Plugin<Options = unknown> {
  name: string;
  description?: string;
  /** The default is 1. */
  apiVersion?: number;
  /** Validates the plugin's entry in the config. `{}` must be valid. */
  options?: Schema<Options>;
  /** At every event, the plugin runs after those that provide these. Any of them may still be `not_required`. */
  needs?: (PacketType | string)[];
  /** The only packets that it may contribute. */
  provides?: PacketType[];
  /** The only events of its own that it may publish. Any plugin hears one by a listener under its id. */
  publishes?: EventType[];
  /** For each event, contributors run first, then objectors, then observers. */
  contribute?: Listeners<Options, Contribution | undefined>;
  object?: Listeners<Options, Objection | Objection[] | undefined>;
  observe?: Listeners<Options, unknown>;
  /** Options that name a folder or an address. A value outside the project is left out until the user trusts it. */
  outward?: string[];
  /** Paths from the project's root. Where none exists, a hook does not load the plugin. */
  onlyWith?: string[];
  /** By event, one of the plugin's `records`. In a run without that record, the event does not load the plugin. */
  idleWithout?: Partial<Record<EventName, string>>;
  /** Milliseconds, for listeners that need more than the default. */
  timeLimits?: Partial<Record<EventName, number>>;
  services?: ServiceProvider<Options>[];
  operations?: Operation<unknown, unknown, Options>[];
  /** Agents, skills and slash commands, which `init` writes into each host. It runs no project code. */
  assets?(context: Context<Options>): Awaitable<Asset[]>;
  host?: Host;
  /** By language tag, translations of its own messages or anyone's. A new tag adds a language. */
  locales?: Record<string, Catalogue>;
}

export type Events = { [Name in Stage]: { stage: Name } } & { [Type in Action['type']]: ActionOf<Type> } & {
  'stage.entered': { stage: Stage };
  'stage.ended': { stage: Stage; status: StageEnding };
  'stage.returned': { stage: Stage; reason: Text };
  'run.closed': { verdict: Verdict };
  /** The end of a call to the host's question tool. Unlike `tool.after`, it costs other calls nothing. */
  dialog: ActionOf<'tool.after'>;
  'choice.asked': { choice: AskedChoice };
  /** It may come after the run has closed. */
  'choice.answered': { choice: AskedChoice; answer: ChoiceAnswer };
} & { [id: EventId]: { plugin: string; data: unknown } };
export type EventName = keyof Events;

/** `<domain>/<name>/v<n>`, as for a packet. */
export type EventId = `${string}/v${number}`;

/** An event of a plugin's own. */
export interface EventType {
  id: EventId;
  schema?: Schema;
}

export type Listeners<Options, Result> = {
  [Name in EventName]?: (event: Events[Name], context: RunContext<Options>) => Awaitable<Result>;
};

export interface PacketDraft {
  type: PacketType | string;
  data: unknown;
  /** The default is `derived`. */
  origin?: Origin;
}

export interface Contribution {
  packets?: PacketDraft[];
  findings?: Finding[];
  /** Each is logged, and then heard by its listeners, before the next plugin runs. */
  events?: { type: EventType | EventId; data?: unknown }[];
  /** For the agent. */
  context?: Text[];
  /** What the agent is asked to do. In `observe` mode, the kernel leaves it out. */
  directions?: Text[];
  /** For the user. */
  notices?: Text[];
  /** The plugin's own state in this run. A key keeps its latest value, and null deletes it. */
  records?: Record<string, Json>;
  /** Project paths that the run has changed. Once any plugin says so, even with none, only those count as the run's. */
  touched?: string[];
  /** The tree to measure the run's changes from, now that others have changed files too. */
  base?: string;
  /** Only on a person's observed word. */
  waivers?: Waiver[];
  /** For the user to decide. One that has its answer is not asked again: read that with `answerTo`. */
  choices?: Choice[];
  /** Only on a person's observed word. */
  answers?: ChoiceAnswer[];
  /** In a stage: a few words on what was done. */
  note?: Text;
  /** In a stage: why there was nothing to do. The stage is `skipped` unless another plugin had a note. */
  skipped?: Text;
  /** Why the plugin could do only a part of its job. */
  degraded?: Text;
  /** On a stop: the work is not over, so the run stays open. */
  keepOpen?: boolean;
  /** On a stop: what is left undone. Work that would count as done closes as `partial`, for this reason. */
  partial?: Text;
}

export interface Project {
  root: string;
  /** `$KEELSON_HOME`. */
  home: string;
  userHome: string;
  mode: Mode;
  /** No change is allowed while Keelson or a gate is failing. Undefined means only in strict mode. */
  failClosed?: boolean;
  language?: string;
  /** From the config. Undefined means that they are to be discovered. */
  checks?: string[];
  /** Absolute paths of the code that governs: Keelson's own folder, and the plugin files that the config names. */
  governing?: string[];
}

export interface Context<Options = unknown> {
  options: Options;
  project: Project;
  /** Project code may run only from `cli`: that is the agent's own shell or the user's. */
  surface: 'hook' | 'mcp' | 'cli';
  env: NodeJS.ProcessEnv;
  /** In a listener, the folder where the run's work happens. Elsewhere, the project's own. */
  workspace: Workspace;
  now(): number;
  /** Undefined when no enabled plugin provides it. */
  service<Api>(token: Service<Api>): Promise<Api | undefined>;
  /** From every enabled plugin that provides it, for a service to which each adds its own. */
  services<Api>(token: Service<Api>): Promise<Api[]>;
  /** The enabled hosts. */
  hosts(): Promise<Host[]>;
  /** The commands of every plugin, and those of Keelson itself that are the user's. It loads no plugin. */
  operations: readonly (Pick<Operation, 'name' | 'caller'> & { off?: boolean })[];
  /** What the hosts give as `protects`, even those that are switched off. It loads no plugin. */
  protectedFiles: readonly string[];
}

/** Whether a command belongs to a plugin that is switched off, so that nobody should be told to run it. */
export function isOff({ operations }: Pick<Context, 'operations'>, command: string): boolean {
  const offers = operations.filter(({ name }) => name === command);
  return offers.length > 0 && offers.every(({ off }) => off);
}

export interface RunContext<Options = unknown> extends Context<Options> {
  run: RunView;
  /** Aborted at the listener's time limit, and by Ctrl-C. */
  signal: AbortSignal;
  /** Shows a line to whoever waits for the command that drives the run. */
  progress?(line: string): void;
}

export interface RunView {
  readonly state: Readonly<RunState>;
  /** Holds the log. A plugin may keep the run's larger files here. */
  readonly folder: string;
  /** Undefined when the packet is missing or `not_required`. */
  packet<Data>(type: PacketType<Data> | string): Data | undefined;
  /** The run's own changes, as the files are now. */
  changes(): Change[];
  /** The whole log, of this run or the one with that id. Its cost grows with the run, so keep it out of tool hooks. */
  entries(run?: string): Entry[];
  /** The state of the session's run before this one, then of the one before that. */
  earlier(): Iterable<Readonly<RunState>>;
  /** The present runs of other sessions in this worktree. */
  others(): Readonly<RunState>[];
}

/** What an operation can do to a run. */
export interface RunControl extends RunView {
  contribute(contribution: Contribution): Promise<void>;
  /**
   * Runs the stages that are due, up to and including `through`. False when one is blocked: see `state.blocks`.
   * With `keepGoing`, the later stages run all the same, so that one report shows everything. With `brief`, for stages
   * that pass in a moment, the status files are written only at the end.
   */
  advance(through: Stage, how?: { keepGoing?: boolean; brief?: boolean }): Promise<boolean>;
  /** Drops what that stage and the later ones computed, and reopens a closed run. */
  returnTo(stage: Stage, reason: Text): Promise<void>;
  /** Skips the stages that were not reached and runs Evolution. A caller can lower the verdict, but never claim one. */
  close(as?: { verdict: Exclude<Verdict, 'verified' | 'checked' | 'answered'>; reason: Text }): Promise<Verdict>;
  /** Hears each entry that this process adds. */
  watch(listener: (entry: Entry) => void): void;
}

export interface Runs {
  /**
   * `base` defaults to the present tree. With `current`, later commands go on with this run.
   * With `tree`, the run is a reading of that fixed tree, so it must run no project code.
   */
  open(run: {
    request: string;
    /** The default is `manual`. */
    kind?: RunKind;
    workdir?: string;
    base?: string;
    tree?: string;
    current?: boolean;
  }): Promise<RunControl>;
  /** The run of the agent session that is calling. Outside a session: the only open run, or the latest session's. */
  current(): RunControl | undefined;
  /** By id, or the start or end of one. Throws when there is none. */
  get(id: string): RunControl;
  /** The id of the calling session's run. Outside a session, of the newest run. */
  latest(): string | undefined;
  /** Newest first. */
  ids(): string[];
  /** Checks a log's hash chain. It works on a log too damaged to open. */
  verify(id: string): LogReport;
}

export interface LogReport {
  run: string;
  ok: boolean;
  entries: number;
  /** Relative to the project. */
  file: string;
  line?: number;
  problem?: Text;
}

export interface OperationContext<Options = unknown> extends Context<Options> {
  /** Undefined when a person calls from their own terminal. */
  caller?: Caller;
  runs: Runs;
  relay: Relay;
  /** A line for a person who is watching. It never reaches `--json` output. */
  progress(line: string): void;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

/** Defined once, it becomes a command and, unless its `caller` forbids, an MCP tool. */
export interface Operation<Input = unknown, Output = unknown, Options = unknown> {
  /** One word, or two for a subcommand: `graph query`. */
  name: string;
  summary: string;
  /** An object. Its fields become flags, and a field's description becomes the flag's help. */
  input?: Schema<Input>;
  output?: Schema<Output>;
  /** Fields that the command takes by position. */
  args?: string[];
  /** The command reads the whole input, as JSON or YAML, from a file or from stdin. */
  document?: boolean;
  /** With `--batch`, each line of stdin is a JSON string for the first of `args`. */
  batch?: boolean;
  /** `shell`: it runs project code, so never MCP. `user`: never the agent. The default is `anyone`. */
  caller?: 'anyone' | 'shell' | 'user';
  /** Always shown to the model as an MCP tool. That costs tokens in every request, so few are. */
  listed?: boolean;
  /** It only adds to the run's record. A host may then call its listed tool without asking the user. */
  recordsOnly?: boolean;
  /** Listed in the projects where this holds. Elsewhere the model hears nothing of it, though a call still works. */
  listedIf?(setting: Pick<Context<Options>, 'project' | 'options'>): boolean;
  /** Its name as an MCP tool, where another protocol has fixed that. The result is then its output, as JSON. */
  tool?: string;
  run(input: Input, context: OperationContext<Options>): Awaitable<Output>;
  /** The output for a reader. The default is JSON. */
  present?(output: Output): string;
  exitCode?(output: Output): number;
}

export interface Service<Api> {
  id: string;
  /** Never set: it only carries the type. */
  api?: Api;
}

export interface ServiceProvider<Options = unknown, Api = unknown> {
  token: Service<Api>;
  /** Called at most once in a process, on first use. */
  create(context: Context<Options>): Awaitable<Api>;
}

/**
 * Which agent session is calling a command or an MCP tool, or failing that, which of its tool calls, or only which host.
 * `perhaps` is an id that may be the session's.
 */
export type Caller = { host: string; session: string } | { host: string; call?: string; perhaps?: string };

/** Translates between one agent host and Keelson. */
export interface Host {
  name: string;
  /** The files or folders that hold its hooks, from a project's root or the user's home. The agent may not loosen them. */
  protects?: string[];
  /** Undefined for a payload that means nothing to Keelson. Throws on one that is malformed. */
  translate(payload: unknown, env: NodeJS.ProcessEnv): Awaitable<Action | undefined>;
  /** The JSON to print, if any. There is no action when the payload could not be read. */
  respond(decision: Decision, action?: Action): Json | undefined;
  /** For a host that shows the user lines of JSON which come before the answer. */
  noticeLines?(decision: Decision): Json[];
  /** The name of another host that has borrowed this one's hooks, and is running one now. */
  borrowedBy?(env: NodeJS.ProcessEnv): string | undefined;
  /** The folder that the session started in, where the host says. */
  projectFolder?(env: NodeJS.ProcessEnv): string | undefined;
  identify?(clues: { env: NodeJS.ProcessEnv; mcpMeta?: Record<string, unknown> }): Caller | undefined;
  /** It gives its MCP server the same environment as its hooks, so that the server can answer for them. */
  sharesEnvironment?: boolean;
  /** Makes `keelson`, which is in `binFolder`, a command in the agent's shell. */
  startSession?(binFolder: string, env: NodeJS.ProcessEnv): void;
  /** All that `init`, `uninstall` and `doctor` need, loaded only for them. */
  installer?(): Promise<Installer>;
  /** The actions in a saved transcript. */
  replay?(transcript: string): Awaitable<Action[]>;
}

export interface FileEdit {
  /** Absolute. */
  path: string;
  /** `text` is empty for a new file, and `file` is the name for error messages. */
  edit(text: string, file: string): string;
  /** Takes Keelson's part out again, whatever else has changed. `original` is the text before the first edit, if known. */
  revert?(text: string, file: string, original: string): string;
}

/** For an operation that takes requests from others, as the spool does. Each request sees the runs as they are then. */
export interface Relay {
  /** Those of the enabled plugins. */
  operations: OperationManifest[];
  /** Calls one as an MCP tool would, so that it runs no project code and is not the user's word. */
  call(operation: string, input: unknown, options?: CallOptions): Promise<CallResult>;
  /** Takes an action through the gates and into the log, as a hook would. */
  act(action: Action): Promise<Decision>;
}

export const defineService = <Api>(id: string): Service<Api> => ({ id });

export interface CallOptions {
  caller?: Caller;
  progress?(line: string): void;
  signal?: AbortSignal;
}

export interface CallResult {
  output: unknown;
  /** The output for a reader. */
  text(): string;
  exitCode: number;
}

export type OperationManifest = Pick<
  Operation,
  'name' | 'summary' | 'args' | 'document' | 'batch' | 'caller' | 'listed' | 'recordsOnly' | 'tool'
> & { input: JsonSchema; listedIf?: true };
