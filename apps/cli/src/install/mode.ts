import { join } from 'node:path';
import type { Project } from '@keelson/contracts/kernel';
import { fieldsOf } from '@keelson/plugin-kit/host';
import { editJsonc, parseJsonc } from '@keelson/workspace';
import { CONFIG_FILE } from '../config.ts';
import type { Target } from './files.ts';

/** `init --mode`, which sets one value in the project's config. */
export const modeTarget = ({ root }: Project, mode: string): Target => ({
  path: join(root, CONFIG_FILE),
  edit: (text) => editJsonc(text, ['mode'], mode),
  revert: (text, file, original) => editJsonc(text, ['mode'], fieldsOf(parseJsonc(original, file)).mode),
});
