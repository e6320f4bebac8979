import { defineMessages, type Message } from '@keelson/protocol';

/** Keelson's own commands that are refused to an agent. `hook` is one, as its payload can claim to be the user's prompt. */
export const USER_COMMANDS = [
  'init',
  'uninstall',
  'marketplace',
  'hook',
  'trust',
  'off',
  'plugin add',
  'plugin remove',
] as const;

const headings = defineMessages('cli.group', {
  daily: 'Every day:',
  setUp: 'Setting up:',
  decisions: 'Your decisions:',
  evidence: 'Checks and evidence:',
  history: 'Looking back:',
  knowledge: 'What the project knows:',
  agents: 'Mostly for agents:',
  programs: 'For hosts and scripts:',
  others: 'From other plugins:',
});

/** How `keelson --help` lists the commands, in this order. Any that is not named here comes last. */
export const COMMAND_GROUPS: [heading: () => Message, commands: string][] = [
  [headings.daily, 'init status check run why waive rollback report doctor off'],
  [headings.setUp, 'on config plugin trust marketplace completion uninstall help'],
  [headings.decisions, 'decide accept confirm'],
  [headings.evidence, 'verify cross-check ready receipt'],
  [headings.history, 'log stats lanes workflow replay prune telemetry'],
  [headings.knowledge, 'recall memorize forget memory rules discipline scar graph codesearch inventory'],
  [headings.agents, 'guide intent plan finish prd mutable research route agent spool'],
  [headings.programs, 'hook mcp inspect classify worker'],
];
export const OTHER_COMMANDS = headings.others;

/** For the commands that only gather subcommands. */
export const FAMILY_SUMMARIES: Record<string, () => Message> = defineMessages('cli.family', {
  agent: 'Propose, approve or list new agents',
  graph: 'Ask how the code fits together, and what a change reaches',
  memory: 'Inspect, export or import the stored facts',
  mutable: 'Track the unknowns that must be settled before an edit',
  prd: "Track a long task's items, and the evidence for each",
  receipt: 'Export or verify the signed record of a run',
  research: 'Record claims and their sources',
  rules: "Read, draft and accept the project's rules",
  scar: 'Turn a past failure into a standing check',
  spool: 'Run jobs that an agent drops in as files',
});
