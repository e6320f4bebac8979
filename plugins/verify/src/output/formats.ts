import { github } from './github.ts';
import { markdown } from './markdown.ts';
import { sarif } from './sarif.ts';
import { terminal } from './terminal.ts';

export const FORMATS = { text: terminal, sarif, github, markdown };
export type Format = keyof typeof FORMATS;
