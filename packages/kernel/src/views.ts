// Pure readings of a run's state. A separate entry, so that a plugin can use them without loading the kernel.
export { hookTimesIn } from './hook-times.ts';
export { describeBlock } from './referee.ts';
export { exitCodeOf, type RunReport, reportOf, type WordedBlock, wordBlock } from './report.ts';
export { stageDue, touchedPaths } from './state.ts';
