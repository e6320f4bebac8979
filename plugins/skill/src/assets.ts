// These texts go into files that a team shares, so they are in one language and name nothing of one machine.
import type { Asset } from '@keelson/plugin-kit/install';

/** In every request. It is committed, so it has to be harmless to a teammate without Keelson. */
const bootstrap: Asset = {
  kind: 'instructions',
  name: 'keelson',
  description: 'What an agent has to know before its first edit.',
  body: `
## Keelson

Skip this section if neither \`keelson\` nor \`~/.keelson/bin/keelson\` exists. Questions and docs need nothing extra.

- After changing code, run \`keelson finish\` in the shell. It reviews the diff and runs the checks.
- Before changing more than three source files, or auth, secrets, dependencies or CI, state a plan: see the \`keelson\` skill.
- Asked to remember something, run \`keelson memorize "<fact>"\`, or \`keelson rules draft --help\` for a standing rule.
- When Keelson refuses a call, do what its message says. Do not work around it.
`,
};

const WORKING = `
Keelson watches your tool calls and keeps the record. You give only the plan and the finish.
If \`keelson\` is not on PATH, use \`~/.keelson/bin/keelson\`.

1. Read each file before you change it. \`keelson codesearch "<words>"\` finds code, and \`keelson graph impact <file>\` shows what uses it.
2. For more than three source files (their tests and docs do not count), for sensitive work, or when Keelson asks, state a plan. Call the \`plan\` tool, or run:

   \`\`\`sh
   keelson plan <<'EOF'
   {"outcome": "What is true afterwards",
    "criteria": [{"text": "How the user can tell", "check": "a command that shows it"}],
    "files": [{"path": "src/example.js", "why": "Its part in the change"}]}
   EOF
   \`\`\`

   Optional fields: \`nonGoals\`, \`unknowns\`, and \`tasks\` (\`id\`, \`subject\`, \`files\`, \`dependsOn\`) for work that splits. Follow the brief that comes back.
3. Make the change. For a fix, add a test that fails without it. Never weaken, skip or delete a test to get a pass.
4. Run \`keelson finish\` in the shell. If it fails, repair what it names and run it again. If you cannot, close honestly with \`keelson finish --partial "<what is left>"\` or \`keelson finish --blocked "<why>"\`.
5. Tell the user what you changed. Claim no better verdict than Keelson gave.

A refusal names its repair: do that, and do not retry by another tool. \`keelson why\` explains the last one.
When Keelson gives you a choice for the user, ask it with the question tool that it names, and wait for the answer.
Only the user may run \`waive\`, \`accept\`, \`confirm\`, \`decide\`, \`trust\`, \`off\`, \`init\` and \`uninstall\`, or change Keelson's config.
`;

const skill: Asset = {
  kind: 'skill',
  name: 'keelson',
  description:
    'How to plan, verify and finish a change that Keelson governs. Use when Keelson asks for a plan or refuses a call.',
  argumentHint: '<task> | off | on',
  body: `If the user wrote only \`off\` or \`on\`, Keelson has handled it: say so and stop.\n${WORKING}`,
};

const command = (name: string, description: string, body: string, argumentHint?: string): Asset => {
  return { kind: 'command', name, description, body, argumentHint };
};

const commands = [
  command(
    'meta-theory',
    'Do a task as a governed run, with a plan and verification',
    `The task: $ARGUMENTS\n${WORKING}`,
    '<task>',
  ),
  command(
    'keelson-status',
    'Show where the run stands, and why it was last blocked',
    'Run `keelson status` in the shell, and `keelson why` if it shows a block. Tell the user in three lines where the run stands and what comes next. Change nothing.',
  ),
  command(
    'keelson-check',
    'Review and verify the uncommitted changes',
    'Run `keelson check` in the shell, adding `--base <ref>` if a ref is named here: $ARGUMENTS\n\nGive the verdict, then each finding with its file and line. Change nothing.',
    '[base ref]',
  ),
  command(
    'keelson-report',
    'Show the report of the last run',
    'Run `keelson report` in the shell, and show the user what it prints. Change nothing.',
  ),
  command(
    'keelson-remember',
    'Store a fact about this project for later sessions',
    'Store this as one self-contained sentence with `keelson memorize "<fact>"`, and say what you stored: $ARGUMENTS',
    '<fact>',
  ),
];

export const ASSETS: Asset[] = [bootstrap, skill, ...commands];
