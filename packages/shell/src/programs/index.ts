import { type Program, rowIn } from '../program.ts';
import { cloud } from './cloud.ts';
import { containers } from './containers.ts';
import { databases } from './databases.ts';
import { files } from './files.ts';
import { forges } from './forges.ts';
import { git } from './git.ts';
import { languages } from './languages.ts';
import { linters } from './linters.ts';
import { packages } from './packages.ts';
import type { Table } from './rows.ts';
import { system } from './system.ts';
import { text } from './text.ts';
import { wrappers } from './wrappers.ts';

/** The most used come first: a table is built only when those before it lack the name. */
export const TABLES = [
  text,
  git,
  files,
  wrappers,
  languages,
  packages,
  forges,
  linters,
  system,
  containers,
  databases,
  cloud,
];
const built: Table[] = [];

export function findProgram(name: string): Program | undefined {
  // `python3.12` and `gcc-14` are python and gcc.
  const family = name.replace(
    /^(python|pypy|pip|perl|ruby|php|lua|gcc|g\+\+|clang|clang\+\+|clang-format)-?[\d.]+$/,
    '$1',
  );
  for (const [at, build] of TABLES.entries()) {
    built[at] ??= build();
    const row = rowIn(built[at], family);
    if (row) return row;
  }
  return undefined;
}
