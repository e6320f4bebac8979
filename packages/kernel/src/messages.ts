import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('kernel', {
  badOptions: '.keelson/config.jsonc: the options of "{plugin}" are wrong ({problems}). Correct or remove them.',
  cycle: 'Plugins wait for each other in {stage}: {plugins}. Remove one of those `needs`, or switch one plugin off.',
  missingProvider: 'Plugin "{plugin}" needs {packet}, but no plugin provides {id}. Add one, or remove "{plugin}".',
  clash: 'Plugins "{first}" and "{second}" both take {claim}. Switch one off with `keelson plugin remove`.',
  pluginFailed: 'plugin "{plugin}" failed at {event}: {cause}',
  operationFailed: 'The plugin "{plugin}" failed in `keelson {name}`: {cause}. KEELSON_DEBUG=1 shows where.',
  packetMissing: 'plugin "{plugin}" did not provide {packet}',
  degraded: 'Keelson is running degraded, and your work goes on: {why}',

  allowedByDefault: 'the repair, or any read',
  forbiddenByDefault: 'retrying before the repair, by any tool',
  asked: 'Keelson: {why}',
  repairMode: 'hookRepairMode: this is the second block for this reason. Repair it now: a third ends your turn.',
  stopRepairMode:
    'hookRepairMode: this is the second block. If you stop now, the user is told that the work is unverified.',
  halted:
    'Keelson stopped the agent, which kept running into a block: {why} Tell it how to go on, or send "keelson waive {code}" to let it pass.',
  released: 'Keelson let the agent stop, but its work is unverified. {why}',
  wouldBlock: 'Keelson would have blocked this: {why}',
  repairGate: 'Tell the user: this project refuses changes while a gate is failing.',
  strictFailure: 'Keelson cannot keep its record, and this project allows no change without one. Tell the user: {why}',
  findingAt: '{place}: {why}',
  repairFinding:
    'Undo or correct this. If it is intended, tell the user why: only they can accept it, with `keelson waive {code}`.',

  tryingAgain: 'trying the stage again',
  answered: 'the user answered a question',
  newPrompt: 'the user sent another prompt',
  changedAfterClosing: 'files changed after the run was finished, so its evidence is stale',
  notReached: 'the run ended at {stage}',
  noBase: 'The tree could not be read when this run began, so its changes are unknown. Check that `git status` works.',

  lockLost: 'This process held the lock in {path} for too long, so its entries were dropped. Try again.',
  unreadableRun: '{file} does not begin with a readable run. `keelson log --verify` names the damaged line.',

  noSuchRun: 'No run here has the id "{id}". The latest is: {latest}.',
  severalRuns: 'Several sessions have an open run here: {ids}. Say which with --run ID.',
  noSuchOperation: 'There is no command "{name}". See `keelson --help`.',
  pluginOff: '"{name}" belongs to the plugin "{plugin}", which is switched off. Run `keelson plugin add {plugin}`.',
  shellOnly: '"{name}" runs only from a shell. Run `keelson {name}` there.',
  userOnly:
    "Only the user may run `keelson {name}`, and this shell is the agent's. Ask them to run it in their own terminal.",
  badInput: 'The input to `keelson {name}` is wrong: {problems}. See `keelson {name} --help`.',
  theName: 'the name "{name}"',
  theCommand: 'the command "{name}"',
  noRunsYet: 'none',
  invalid: 'invalid {what}: {problems}',
  notText: 'a notice, note or context must be a string or a message',
  notProvided: '{id} is not in its `provides`',
  notPublished: '{id} is not in its `publishes`',
  eventLoop: 'an event may not be published while it is being heard',
  packetTooLarge: '{id} is over 1 MB',
  notAsked: 'invalid answer: {choice} was not asked with that option',
  badOutput: '{name} gave invalid output: {problems}',
});
