import type { InstructionsApi } from '@keelson/contracts/skill';

export const INSTRUCTIONS: InstructionsApi = {
  leads: true,
  always: [
    'After changing code, run `keelson finish` in the shell. It reviews the diff and runs the checks.',
    'Before changing more than three source files, or auth, secrets, dependencies or CI, state a plan: `keelson guide` shows how.',
  ],
  guide: [
    `To state a plan, call the \`plan\` tool or run this, and follow the brief that comes back:
keelson plan <<'EOF'
{"outcome": "What is true afterwards",
 "criteria": [{"text": "How the user can tell", "check": "a command that shows it"}],
 "files": [{"path": "src/example.js", "why": "Its part in the change"}]}
EOF`,
    'A plan may also have `nonGoals`, `unknowns`, and `tasks` (`id`, `subject`, `files`, `dependsOn`) for work that splits.',
    'Read each file before you change it. Never weaken, skip or delete a test to get a pass.',
    'If `finish` fails, repair what it names and run it again. If you cannot, close with `keelson finish --partial "<what is left>"` or `--blocked "<why>"`.',
  ],
};
