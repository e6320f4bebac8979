export * from './host.ts';
export { type Model, type ModelRequest, type Reply, type Script, startModel } from './model.ts';
export { exampleProject } from './project.ts';
export { basicScenarios, longerScenarios } from './scenarios.ts';
export { failures, type Session, sessionOf } from './session.ts';
