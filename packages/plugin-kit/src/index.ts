// What most plugins need, and the tokens of the built-in services. Packets are in `@keelson/contracts`.
export { answerTo, questionToolOf } from '@keelson/contracts/choices';
export { guidanceFor, type LanePool, LocalLanes, lanesOf, QueuedLanes } from '@keelson/contracts/dispatch';
export { Scars } from '@keelson/contracts/evolution';
export { Inventory } from '@keelson/contracts/fetch-inventory';
export { ShellPrograms } from '@keelson/contracts/gates';
export { Graph, type GraphLanguage, GraphLanguages } from '@keelson/contracts/graphify';
export { askAgent, headlessAgent } from '@keelson/contracts/hosts';
export {
  type Context,
  type Contribution,
  defineService,
  type Host,
  type Operation,
  type OperationContext,
  type Plugin,
  type Project,
  type RunContext,
  type RunControl,
  type RunView,
  recordsOf,
} from '@keelson/contracts/kernel';
export { Memory } from '@keelson/contracts/memory';
export { ReportSections } from '@keelson/contracts/report';
export { Rules } from '@keelson/contracts/rules';
export { AddedChecks, Checks } from '@keelson/contracts/verify';
export {
  type Action,
  type ActionOf,
  causeOf,
  type DataOf,
  type Decision,
  defineMessages,
  definePacket,
  EXIT,
  type Finding,
  type Infer,
  type Json,
  KeelsonError,
  type Message,
  type Objection,
  type Text,
  type ToolCall,
  textOf,
} from '@keelson/protocol';
export type { Change, Workspace } from '@keelson/workspace';
export * from './define.ts';
export * from './group-by.ts';
export { hookAction, hookAnswer, parsePatch, Retelling, toolCallOf } from './host/index.ts';
