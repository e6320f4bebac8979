import { defineMessages } from '@keelson/plugin-kit';

export const names = defineMessages('workflow.lane', {
  decision_protocol: 'choice of route',
  product: 'product',
  research: 'research',
  content: 'content',
  ux: 'user experience',
  ui: 'visual design',
  database: 'database',
  backend: 'back end',
  integration: 'integration',
  frontend: 'front end',
  motion: 'motion',
  security: 'security',
  accessibility: 'accessibility',
  browser_qa: 'browser tests',
  performance: 'performance',
  release: 'release',
  feedback: 'feedback',
  evolution: 'lessons',
});

export const reasons = defineMessages('workflow.because', {
  requested: 'The request calls for it.',
  planned: 'The plan changes {files}.',
  hasTask: 'The plan has a task for it.',
  meet: 'The front end and the back end first meet in a browser.',
  unsigned: 'Nothing in the request or plan calls for it.',
  judging: 'The request asks which route to take.',
  routeFirst: 'Nothing is built before the route is chosen.',
});

export const words = defineMessages('workflow.roles', {
  sides: 'Keelson: this work has several sides ({roles}), so it is planned first.',
  planByRole:
    'Keelson: this work has these sides, in order: {roles}. Before editing, run `keelson plan` (its `--help` has the form) with a task for each, whose "id" is that name. Keelson then names an owner for each. Add another only if the user asks for it: {others}.',
});
