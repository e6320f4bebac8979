// What plugins offer to agent hosts, and what a host says about its own files.
import type { Text } from '@keelson/protocol';
import type { FileEdit, Project } from './plugin.ts';

export type Scope = 'project' | 'global';

/** A definition that is written once, and projected into each host's format. */
export interface Asset {
  /** `instructions` go into the managed block of `AGENTS.md` or `CLAUDE.md`, so every request pays for their body. */
  kind: 'agent' | 'skill' | 'command' | 'instructions';
  /** Lower-case letters, digits and dashes. It names the file, and the slash command. */
  name: string;
  /** One line. That of an agent or a skill is in every request. A command's is shown only to the user. */
  description: string;
  /** Markdown. In a command, `$ARGUMENTS` stands for what the user typed after it. */
  body: string;
  /** For a skill or command: what may follow its name, such as `<task>`. */
  argumentHint?: string;
  /** For an agent: the host takes away its tools for editing. */
  readOnly?: boolean;
  /** `project`: it was computed from this project, so it goes into the project. Otherwise it is reusable. */
  scope?: 'project';
}

export interface OfferedAsset extends Asset {
  /** The plugin that offers it. */
  owner: string;
}

export interface Site {
  scope: Scope;
  project: Project;
  env: NodeJS.ProcessEnv;
}

export interface InstallSite extends Site {
  /**
   * A command for any shell that runs `keelson` with these arguments, names no machine's path, and does nothing without
   * Keelson. `via`, a plain word, marks a hook that may fire beside the project's own, so that only one of them answers.
   */
  launch(args: string, via?: string): string;
}

export interface HostEdit extends FileEdit {
  /** The whole file is Keelson's, so its diff is not worth the user's time. */
  own?: boolean;
}

export interface HostFile {
  /** Absolute. */
  path: string;
  text: string;
}

/** One thing that `doctor` looked at. */
export interface Diagnosis {
  name: string;
  status: 'ok' | 'warn' | 'fail';
  message: Text;
  fix?: Text;
}

/** A hook as it is installed, with the payload that the host would send it. */
export interface HookProbe {
  event: string;
  /** The file that holds it. */
  file: string;
  command: string;
  /** The words that come before the command when the host runs it. The default is `/bin/sh -c`. */
  shell?: string[];
  payload: unknown;
  /** For a tool call: whether this answer stops it. */
  stops?(answer: unknown): boolean;
}

/** The made-up session in which `doctor` fires hooks. `command` is destructive, and is only ever text in a payload. */
export interface ProbeSession {
  id: string;
  cwd: string;
  command: string;
}

export interface Examination {
  /** In the order of a session. With no probes and no diagnoses, Keelson is not installed in this host. */
  probes: HookProbe[];
  diagnoses: Diagnosis[];
}

export interface Bundle {
  files: HostFile[];
  commands: string[][];
}

export type Support = 'enforced' | 'advised' | 'unavailable';

export interface Installer {
  /** The host's name for people. */
  title: string;
  /** The host is present when one of these programs is on PATH, or one of these paths exists. */
  traces(site: Site): { programs: string[]; paths: string[] };
  /** Hooks, servers and the like. */
  edits(site: InstallSite): HostEdit[];
  /** Where an agent, skill or command goes, and in what words. None when the host has no such thing. */
  assetFiles(asset: Asset, site: Site): HostFile[];
  /** The file of standing instructions that the host reads. */
  instructionsFile?(site: Site): string | undefined;
  /** What that file says to this host alone. */
  ownInstructions?(site: InstallSite): string | undefined;
  /** What the user should know before agreeing to `init`. */
  caveats?(site: InstallSite): Text[];
  /** Why a session that starts in `folder` would run none of the installed hooks. `doctor` and the MCP server say it. */
  blindSpot?(site: InstallSite, folder: string): Text | undefined;
  /** What the user has to do after `init`. */
  nextSteps?(site: InstallSite): Text[];
  /** Looks at what is installed in either scope. It changes nothing. */
  examine?(site: InstallSite, session: ProbeSession): Promise<Examination>;
  /** All of Keelson as a package for the host's own plugin manager, in `folder`, and the commands that install it. */
  bundle?(assets: Asset[], site: InstallSite, to: { folder: string; version: string }): Bundle;
  /** What Keelson can do in this host, by ability. */
  support?: Record<'edits' | 'destructive' | 'stop' | 'halt' | 'choices', Support>;
}
