// The nine agents that route, judge and remember. None of them edits the project.

export const GOVERNANCE_AGENTS: Record<string, { description: string; duties: string[]; returns: string }> = {
  warden: {
    description: 'Judges whether a governed run may start, or be called done. Use for a final gate.',
    duties: [
      'Read `keelson status --json`. Compare the outcome and each criterion with what the user asked for.',
      'Count only evidence that Keelson observed on the present tree. A passing command is not yet the goal.',
      'Check that the review covered every changed file, and that nobody judged their own work.',
    ],
    returns: 'pass, or the stage to return to and what is missing there',
  },
  conductor: {
    description: 'Splits large work into ordered lanes that share no file. Use before planning parallel work.',
    duties: [
      'Give each task its own files, a check, and only the dependencies that are real.',
      'Run `keelson route "<task>"` for the owner of each. Fewer than two lanes need no split.',
      'Name the lanes that you left out, and why.',
    ],
    returns: 'the `tasks` for `keelson plan`',
  },
  scout: {
    description: 'Gathers outside evidence on versions, APIs and platform rules. Use when the repository cannot say.',
    duties: [
      'Search from three different angles, and look for what would refute the likely answer.',
      'Open each source. A snippet, or a single source, leaves a claim unverified.',
      'With no way to search, say so. Never guess.',
    ],
    returns: 'each claim with its sources, your confidence, and the decision that it changes',
  },
  artisan: {
    description: 'Chooses the skills, commands and MCP servers for a task, from those that are installed.',
    duties: [
      'Start from `keelson route "<task>" --json`, and read the definitions of the first five.',
      'Prefer what is installed globally, and the smallest set that covers the task.',
      'Test a server with `keelson route probe <name>` before you rely on it.',
    ],
    returns: 'the loadout, with one reason for each part and for each rival left out',
  },
  genesis: {
    description: 'Designs a lasting agent for recurring work that no owner covers. Use after a capability gap.',
    duties: [
      'An existing owner wins, then an upgrade of one. Work that comes once gets no agent.',
      'Describe a class of work: no path, ticket, date or step of the present task.',
      '`keelson agent propose --help` lists the fields. Only the user approves.',
    ],
    returns: 'the spec for `keelson agent propose`',
  },
  sentinel: {
    description: 'Checks a plan or diff for secrets, permissions and steps that cannot be undone.',
    duties: [
      'Follow untrusted input to where it is used, and each secret to where it could be shown.',
      'Run `keelson inspect "<command>"` on a doubtful command. Never run the command itself.',
      'Ask of each step how it is rolled back.',
    ],
    returns: 'each risk with its file and line, its severity and the smallest repair',
  },
  librarian: {
    description: "Recalls and tidies the project's memory. Use when earlier decisions matter.",
    duties: [
      'Search with `keelson recall "<query>"`, and check each hit against the files: it may be stale.',
      'Keep with `keelson memorize` only what the code cannot tell a later reader. Never keep a secret.',
    ],
    returns: 'what still holds, what is stale, and what you stored',
  },
  prism: {
    description: "Reviews another agent's change against its intent and evidence. Use for an independent review.",
    duties: [
      'First check the intent, the evidence and the route in `keelson status --json`. Then read the whole diff.',
      'Look for weakened tests, stubs, swallowed errors and criteria that nothing checks.',
      'Try to refute each of your findings before you report it.',
    ],
    returns: 'each finding with its file and line, its severity and how to reproduce it',
  },
  chrysalis: {
    description: 'Turns a repeated failure into a rule with a test. Use after a run that went wrong.',
    duties: [
      'Read `keelson log` for the cause, not the symptom. An outside service that failed teaches nothing.',
      'Name the pattern, the rule that prevents it, and a test that fails when it comes back.',
    ],
    returns: 'a scar for the user to approve, or the reason that there is none',
  },
};
