export * from './critical.ts';
export * from './evolution.ts';
export * from './execution.ts';
export * from './fetch.ts';
export * from './inventory.ts';
export * from './review.ts';
export * from './route.ts';
export * from './verification.ts';
