export type {
  AskedChoice,
  Caller,
  Context,
  Contribution,
  EventName,
  Events,
  FileEdit,
  Host,
  Listeners,
  LogReport,
  Operation,
  OperationContext,
  PacketDraft,
  Plugin,
  Project,
  RunContext,
  RunControl,
  RunState,
  Runs,
  RunView,
  Service,
  ServiceProvider,
  Turn,
} from '@keelson/kernel';
export * from '@keelson/kernel/views';
export * from '@keelson/protocol';
export type { Change, Workspace } from '@keelson/workspace';
export * from './board.ts';
export * from './choices.ts';
export * from './define.ts';
export * from './first-touch.ts';
export * from './graph-languages.ts';
export * from './group-by.ts';
export * from './guidance.ts';
export * from './headless.ts';
export * from './host/index.ts';
export * from './lanes.ts';
export * from './markdown.ts';
export * from './one-line.ts';
export * from './payload.ts';
export * from './plan.ts';
export * from './plan-scope.ts';
export * from './report-sections.ts';
export * from './services.ts';
export * from './slug.ts';
export * from './spool-result.ts';
export * from './terminal.ts';
export * from './typed-command.ts';
export * from './write-journal.ts';
