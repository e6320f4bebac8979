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

export const about = defineMessages('workflow.about', {
  product: 'requirements or product scope',
  research: 'facts from outside the project',
  content: 'copy, docs or translations',
  ux: 'user flows',
  ui: 'styles or layout',
  database: 'stored data',
  backend: 'a server or an API',
  integration: "another party's service",
  frontend: 'pages or components',
  motion: 'animation',
  security: 'access, secrets or payments',
  accessibility: 'assistive technology',
  browser_qa: 'behaviour in a browser',
  performance: 'speed or load',
  release: 'deploying or publishing',
  feedback: 'measuring real use',
  evolution: 'lessons for later work',
});

export const reasons = defineMessages('workflow.because', {
  asked: 'The request says "{words}".',
  planned: 'The plan changes {files}.',
  classified: 'The request concerns {about}.',
  meet: 'The front end and the back end first meet in a browser.',
  ruledOut: 'The request rules out "{words}".',
  noSign: 'Nothing in the request or plan concerns {about}.',
  judging: 'The request asks which route to take.',
  routeFirst: 'Nothing is built before the route is chosen.',
});

export const words = defineMessages('workflow.lanes', {
  role: 'Answers for {about} in this run, and leaves the rest to the other lanes.',
  summary: 'Keelson: this work has the lanes {lanes}. `keelson workflow` says why {count} others are left out.',
  equipped: '{lane} ({kind} {name})',
  planByLane:
    'Keelson: this work has these lanes, in order: {lanes}. Before editing, run `keelson plan` (its `--help` has the form) with the files and a criterion for each lane. Add nothing that was not asked for.',
});
