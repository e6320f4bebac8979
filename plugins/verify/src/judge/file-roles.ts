import { fileKind } from '@keelson/workspace';

const PROGRAM_TEXT =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|java|kts?|scala|c|cc|cpp|h|hpp|cs|rb|php|swift|exs?|sh|pl|lua)$/i;

export const isProgramText = (path: string): boolean => PROGRAM_TEXT.test(path);
export const isSource = (path: string): boolean => fileKind(path) === 'code' && isProgramText(path);
export const isTest = (path: string): boolean => fileKind(path) === 'test';
