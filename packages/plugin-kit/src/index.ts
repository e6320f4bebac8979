// What most plugins need. Another plugin's packets and services are in `@keelson/contracts`.
export { answerTo } from '@keelson/contracts/choices';
export { guidanceFor, lanesOf } from '@keelson/contracts/dispatch';
export { ShellPrograms } from '@keelson/contracts/gates';
export { type GraphLanguage, GraphLanguages } from '@keelson/contracts/graphify';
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
export { ReportSections } from '@keelson/contracts/report';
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
  type Objection,
  type Text,
  type ToolCall,
  textOf,
} from '@keelson/protocol';
export type { Change, Workspace } from '@keelson/workspace';
export * from './define.ts';
export * from './group-by.ts';
export { hookAction, hookAnswer, parsePatch, Retelling, toolCallOf } from './host/index.ts';
