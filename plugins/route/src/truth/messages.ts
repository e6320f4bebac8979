import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('route.truth', {
  callAgent: 'Start the subagent {name} with the task.',
  callSkill: 'Invoke the {kind} {name}.',
  callServer: 'Call a tool of the MCP server {name}.',
  runScript: 'Run the script {name}.',
  readDefinition: 'Read {path}, and follow it.',
  callAnyAgent: 'Start a subagent with the task.',
  evidence: 'A completed tool call that a hook observes.',
  notDispatched:
    'This work was to be done by subagents, and none took part. Have one go over each task (`keelson lanes --brief <task id>` is its brief), then finish again.',
  noOwner: 'no installed owner covers work on {subject}',
  refused: 'the call of {name} was refused',
  failed: 'the call of {name} failed',
  cannotDispatch: '{host} has no subagent for the owner {name}, so the main thread did its work',
  degraded: '{detail} ({reason}; stages: {stages})',
  acceptQuestion: 'No owner and no check stands behind this work: {detail}. Do you accept it?',
  accept: 'Accept',
  reject: 'Do not accept',
  noRuns: 'There is no run yet.',
  request: 'Not called: {action}',
});

export const probes = defineMessages('route.probe', {
  nothingSelected:
    'The present run selected no server, command or script. Name what to probe, or use --all for every MCP server.',
  unknown: 'No MCP server, command or script is named {name}. `keelson inventory` lists them.',
  noLaunch: 'its config has no usable command or URL',
  answered: '{server} answered, with {count|# tool|# tools}',
  silent: 'no answer within {seconds} s',
  readable: 'its definition can be read',
  empty: 'its definition is missing or empty',
  runnable: 'it is declared in {path}, and was not run',
  noRunner: '{program} is not on PATH',
});
