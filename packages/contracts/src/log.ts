// A run's log for any program that reads one: the format of its lines, and the state that they come to.
export * from './log/chain.ts';
export * from './log/fold.ts';
export * from './log/in-flight.ts';
