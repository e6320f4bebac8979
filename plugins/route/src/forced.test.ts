// `/keelson` and `/meta-theory`, through the built command's hooks.
import { expect, test } from 'vitest';
import { exampleRepo, hookSession } from '#rig/keelson.ts';

const agentFile = (name, description, body) => [
  `.claude/agents/${name}.md`,
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`,
];
const TEAM = Object.fromEntries([
  agentFile('javascript-pro', 'Writes modern JavaScript for Node.js services and modules.', 'Prefer plain functions.'),
  agentFile(
    'docker-expert',
    'Builds and shrinks Docker container images and Dockerfiles.',
    'Always pin the base image.',
  ),
  agentFile('sql-pro', 'Writes SQL schemas, tables and indexes for the database.', 'Name every constraint.'),
  agentFile('rust-engineer', 'Splits bills and rounds shares without losing a cent.', 'Never use unsafe.'),
]);
const TASKS = [
  { id: 'image', subject: 'Build a small container image', files: ['Dockerfile'] },
  { id: 'schema', subject: 'Add the bills table and its indexes to the database schema', files: ['db/bills.sql'] },
  { id: 'code', subject: 'Split bills and round shares without losing a cent', files: ['src/split.js'] },
];
const plan = (more) =>
  JSON.stringify({
    outcome: 'The JavaScript service keeps bills, and ships as an image',
    criteria: [{ text: 'Tests pass', check: 'node --test' }],
    files: TASKS.map(({ files: [path] }) => ({ path, why: 'Needed' })),
    ...more,
  });

test('a forced run shows its route, and each task has its own owner with its own instructions', () => {
  const agent = hookSession(exampleRepo(TEAM));
  const asked = agent.prompt('/meta-theory keep bills and ship an image, with several agents');
  expect(asked.systemMessage).toMatch(/will plan first.*kind of work: .*can be shared among agents/s);
  expect(asked.hookSpecificOutput.additionalContext).toContain('you are the dispatcher');

  const { stdout } = agent.run(['plan'], plan({ tasks: TASKS }));
  expect(stdout).toContain('Do not do this work yourself');
  expect(stdout).toContain('Task image: use the subagent docker-expert.\nTask schema: use the subagent sql-pro.');
  expect(stdout).not.toContain('rust-engineer');

  const briefOf = (task) => agent.run(['lanes', '--brief', task]).stdout;
  expect(briefOf('image')).toContain('Always pin the base image.');

  expect(agent.run(['route', 'pick', 'javascript-pro', '--task', 'code', '--why', 'It is JavaScript']).status).toBe(0);
  expect(briefOf('code')).toContain('Prefer plain functions.');
});

test('outside facts in the plan of a forced run hold the edits until they are researched', () => {
  const agent = hookSession(exampleRepo());
  agent.prompt('元理论 按银行的规则分账');
  const { stdout } = agent.run(['plan'], plan({ outsideFacts: ['How the bank rounds'] }));
  expect(stdout).toMatch(/How the bank rounds.*keelson research plan/s);
  expect(agent.write('db/bills.sql')).toMatchObject({
    decision: 'deny',
    reason: expect.stringContaining('research status'),
  });
});
