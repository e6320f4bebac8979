import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('intake', {
  fast_path: 'a question',
  standard_path: 'ordinary work',
  regulated: 'regulated: {why}',

  topic: '{topic} work: "{phrase}"',
  rulesOut: 'rules out changes: "{words}"',
  asksChange: 'asks for a change: "{words}"',
  onlyAsks: 'only asks or looks: "{words}"',
  describes: 'describes something to act on: "{words}"',
  goesOn: 'tells the agent to go on',
  goesOnAsDiscussed: 'tells the agent to go on with what was discussed',
  pastedFailure: 'shows a failure and says no more',
  noWork: 'asks for no work',
  forced: '"{words}" forces a governed run',
  ordered: 'given as a task on the command line',
  planStands: 'a plan stands',
  changed: 'changed {path}',
  changedSensitive: 'changed {path}, which is {topic} work',
  planned: 'plans to change {path}',
  plannedSensitive: 'plans to change {path}, which is {topic} work',

  flowA: 'kind of work: improving a prompt, reference or contract',
  flowB: 'kind of work: making or improving an agent or a skill',
  flowC: 'kind of work: finding facts, tools or dependencies',
  flowD: 'kind of work: reviewing, verifying or undoing earlier work',
  flowE: 'kind of work: planning and making a change',
  fanOut_explicit: 'can be shared among agents: the request says "{words}"',
  fanOut_files: 'can be shared among agents: several files are named ({words})',
  fanOut_changes: 'can be shared among agents: {words} changes are asked for',
  fanOut_platforms: 'can be shared among agents: several platforms are named ({words})',
  fanOut_items: 'can be shared among agents: several pull requests or issues are named ({words})',
  fanOut_sensitive: 'can be shared among agents: {words} work has several sides to check',
  fanOut_repeated_failure: 'can be shared among agents: the failure has come back ("{words}")',
  fanOut_feedback: 'can be shared among agents: the user finds the work too serial ("{words}")',
  meta: 'about how agents are organised: "{words}"',
  technical: 'about how the code is organised: "{words}"',
  strategy: 'asks which route to take: "{words}"',
  research: 'outside facts matter: "{words}"',
  cleanup: 'asks to tidy the repository: "{words}"',
  decision_pr: 'asks for a decision on a pull request',
  decision_issue: 'asks for a decision on an issue',
  decision_release: 'asks for a decision on a release',
  disciplines: 'scoped to these disciplines: {names}',
});

export const holds = defineMessages('intake.hold', {
  stillHeld:
    'Keelson lets no file change, because the user said "{words}". If their latest words do ask for a change, first run `keelson intent --go "<those words>"`.',
  released: 'Files may change again. The agent takes that from your words "{quote}".',
  changed: 'This file changed after the user said "{words}".',
});

export const statements = defineMessages('intake.stated', {
  judge:
    'Keelson: this request names nothing in the project. If it could mean quite different changes, first run `keelson intent --unclear scope`. If it would delete data, run `keelson intent --unclear risk`. Otherwise go on.',
  giveOne: 'Give one of --unclear, --hold and --go.',
  noSession: '`keelson intent` is for an agent, in a session that Keelson watches.',
  notTheUsers:
    '"{quote}" is not among the latest words of the user that could mean this. Quote them exactly, or ask the user.',
  nothingSince: 'The user has said nothing since "{words}". Ask them.',
  unclear: 'the agent finds the request unclear',
  notAsked: 'Keelson has nothing more to ask the user. Go on with their answer, or with the most careful reading.',
  held: 'No file will change until the user says otherwise.',
  free: 'Files may change.',
});
