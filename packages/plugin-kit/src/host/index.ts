// What host plugins have in common.
export { hookAnswer, type Refusals, refusalOf } from './answer.ts';
export * from './follow-up.ts';
export { hookAction } from './hook-events.ts';
export { parsePatch } from './patch.ts';
export * from './payload.ts';
export { Retelling } from './retelling.ts';
export { type CallInput, repliesTo, type ToolTable, toolCallOf } from './tool-call.ts';
export { lastLineWith, transcriptRows, wordsIn } from './transcript.ts';
export * from './typed-command.ts';
export * from './without-id.ts';
