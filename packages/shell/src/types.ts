import type { Program } from './program.ts';

/** In rising order: `read`, `write`, `unknown` (runs code that cannot be seen), `destructive`. */
export type Effect = 'read' | 'write' | 'destructive' | 'unknown';

export interface Write {
  /** Absolute and normalised; symlinks are not resolved. A folder stands for all that is in it. */
  path: string;
  /**
   * `edit`: content authored over a file (`>`, `sed -i`, `tee`, `cp` onto it). `create`: `touch`, `mkdir`, `ln`.
   * `delete` includes the source of `mv`, and `move` is its new name. `generate`: output of a formatter, compiler
   * or archiver. `mode`: `chmod` and its kin.
   */
  how: 'edit' | 'append' | 'create' | 'delete' | 'move' | 'generate' | 'mode';
}

export interface Loss {
  program: string;
  /** Built in: `files`, `uncommitted`, `history`, `remote`, `data`, `infrastructure`, `disk`, `processes`, `hooks`, `unknown-target`. */
  kind: string;
  target?: string;
}

/** A file that the command deletes or overwrites, and that git cannot bring back. With a copy, nothing is lost. */
export interface Copy {
  program: string;
  path: string;
  /**
   * `told`: the user should hear of it. `quiet`: it is ordinary editing, or probably the caller's own file.
   * `optional`: it is probably build output, so nobody is asked if it cannot be kept.
   */
  need: 'told' | 'quiet' | 'optional';
}

export interface Invocation {
  /** Base name in lower case, without `.exe`. A wrapper such as `sudo` gives way to the command that it runs. */
  program: string;
  /** Unquoted. Parts that could not be resolved keep their source text. */
  args: string[];
  /** What the command line itself put into the environment. An unset variable is `''`. */
  env: Record<string, string>;
  /** Absent when the folder cannot be told, or is on another machine. */
  cwd?: string;
  /** The text on its standard input, where that is in sight. */
  input?: string;
}

export interface Analysis {
  effect: Effect;
  /** Absolute paths of the files whose content is shown. */
  reads: string[];
  writes: Write[];
  losses: Loss[];
  copies: Copy[];
  /** Every command found, at any depth. */
  invocations: Invocation[];
  /** Interpreter code that was visible. */
  inlineCode: string[];
  /** It may change working files that `writes` does not name, so the tree must be compared afterwards. */
  unlisted: boolean;
  /** It moves the tree to other commits or saved states, so the files that change are not the caller's authorship. */
  syncs: boolean;
}

/** Facts about the disk. They are asked for only when a command might lose or overwrite something, or has a glob. */
export interface Ground {
  kindOf(path: string): 'file' | 'folder' | 'missing';
  /** Unlike `kindOf`, it does not follow a link. `isProgram`: a compiled one. `isRecent`: made since the agent's run began. */
  entryAt(path: string): { kind: 'file' | 'folder' | 'link'; isProgram: boolean; isRecent: boolean } | undefined;
  /** Where a path leads, through every link. */
  realPath(path: string): string;
  /** The text of a small file. */
  text(path: string): string | undefined;
  /** What git ignores in a folder that it does not ignore. A folder that is ignored whole is one entry. */
  ignoredIn(folder: string): string[];
  /** The names in a folder. */
  list(folder: string): string[];
  /**
   * `committed`: git can bring all of it back. `ignored`: git ignores it, even when it is missing. `own`: its only
   * uncommitted content was made by this agent's run. `outside`: not in the project.
   */
  standing(path: string): 'committed' | 'ignored' | 'own' | 'uncommitted' | 'outside';
}

export interface Setting {
  cwd: string;
  /** The project. */
  root: string;
  home: string;
  /** Temp folders, beside the usual ones of Linux and macOS. The first is where `mktemp` and `$TMPDIR` point. */
  temp: string[];
  dialect?: 'bash' | 'powershell' | 'sql';
  ground?: Ground;
  /** More rows for the program table. They win over the built-in ones. */
  programs?: Record<string, Program>;
}
