// Text for a terminal, a pull request or a file name.
export * from './markdown.ts';
export * from './one-line.ts';
export * from './slug.ts';
export * from './terminal.ts';
