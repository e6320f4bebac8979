// The owners that a bare project has. A specialist of the user's own outranks them.

export interface ExecutionAgent {
  name: string;
  description: string;
  /** Words that call for it, beside its name. */
  cues: string;
  brief: string;
}

export const IMPLEMENTER = 'implementer';
export const DOCS_WRITER = 'docs-writer';

export const EXECUTION_AGENTS: ExecutionAgent[] = [
  {
    name: IMPLEMENTER,
    description: 'Builds and changes features in source code: functions, modules, commands, options and endpoints.',
    cues: 'implement add feature',
    brief: 'Make the smallest change that meets the criteria, in the style of the code around it. Test new behaviour.',
  },
  {
    name: 'debugger',
    description: 'Finds and repairs the cause of wrong results, errors, exceptions and failures.',
    cues: 'fix debug bug crash broken regression fail',
    brief: 'Reproduce the fault, repair its cause, and keep a test that fails without the repair. Never weaken a test.',
  },
  {
    name: 'test-writer',
    description: 'Writes unit, integration and property tests for existing behaviour.',
    cues: 'coverage',
    brief:
      'Test behaviour through public interfaces, with edge cases. See each new test fail once for the right reason.',
  },
  {
    name: 'refactorer',
    description: 'Restructures code without changing behaviour: moves, splits, extracts and cleans up.',
    cues: 'refactor rename simplify duplicate',
    brief:
      'Change the structure and keep the behaviour. Update every caller, and leave the expectations of tests alone.',
  },
  {
    name: DOCS_WRITER,
    description: 'Writes and updates guides, comments, examples and wording.',
    cues: 'documentation readme changelog typo',
    brief: 'Check each statement against the code. Keep the voice of the page, and change no behaviour.',
  },
  {
    name: 'build-engineer',
    description: 'Maintains packaging, build scripts, pipelines and workflows, and upgrades or publishes versions.',
    cues: 'ci dependency release installer lockfile',
    brief: 'Change one thing at a time, keep lockfiles in step, and say how to roll back. Never drop a check to pass.',
  },
];
