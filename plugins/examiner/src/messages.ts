import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('examiner', {
  duty: 'A change to code is examined by a second agent. `keelson finish` says when to start it.',
  due: 'A second agent has yet to examine the change.',
  startOne:
    'Start a new subagent, and tell it only this: "Run `keelson examine` and do what it says." If you have no subagents, run that yourself. Then run `keelson finish` again.',
  unmet: 'The examiner\'s test shows that "{quote}" is not met.\n{output}\n\n{path}:\n{code}',
  mend: 'Mend the code, and add the test to the project if it is worth keeping. If the test asks for what the user did not, run `keelson examine dispute "<why>"`. Then run `keelson finish` again.',
  mendOnly: 'Mend the code so that this test passes.',
  notRunAgain: "The examiner's test has not been run on the files as they are now.",
  finishAgain: 'Run `keelson finish` in the shell.',
  objected: 'the examiner objects',

  nothingToExamine: 'No run of this session has changed a file, so there is nothing to examine.',
  noVerify: 'The examiner needs the verify plugin to run its tests. Run `keelson plugin add verify`.',
  notTheUsers: '"{quote}" is not among the words of the user. Quote them exactly.',
  badPath: '{path} cannot hold the test. Name a new file in the project, beside its tests and named as they are.',
  holdsSecret: 'The test holds a secret of this project. Read it from the environment, or use a made-up value.',
  tooMany: 'There are {count} failing tests already, which is enough. Report them and stop.',
  notYours:
    'Only the examiner can take its test back, and only before the worker has seen it. The worker can run `keelson examine dispute "<why>"`.',
  nothingToDispute: "No test of the examiner's is failing in this run.",

  failed:
    'The test fails, so your objection stands:\n{output}\n\nIf that is a mistake of the test, hand in a better one under the same path, or run `keelson examine none`. Otherwise report it in one sentence, and stop.',
  passed:
    'The test passes, so it is no objection. Try another case if you still have a doubt. Otherwise say so, and stop.',
  timed_out: 'The test did not end in time, so it shows nothing. Hand in a quicker one.',
  not_run:
    "None of its tests ran to a result, so it shows nothing. It must load, declare tests with plain names, and lie where the project's runner looks.\n{output}",
  flaky: 'The test failed once and passed once, so it shows nothing. Hand in a steady one.',
  none: 'Recorded: the examiner has no objection. Say so, and stop. If the change is your own, run `keelson finish` again instead.',
  disputeRecorded: 'Run `keelson finish`, which puts the dispute to the user.',

  question:
    'A second agent wrote a failing test to show that "{quote}" is not met. The agent that did the work disputes it: {why} Which is right?',
  stands: 'The test is right',
  standsMeans: 'The agent has to change the code until the test passes.',
  setAside: 'Set the test aside',
  setAsideMeans: 'The code stays as it is.',

  foundNothing: 'A second agent examined the change, and found no test that shows the request unmet.',
  notIndependent: 'The change was examined, but Keelson saw no second agent do it.',
  mended: 'The examiner showed that "{quote}" was not met, and its test passes now.',
  stillUnmet: 'The examiner\'s test for "{quote}" still fails.',
  overruled: 'You set aside the examiner\'s test for "{quote}".',
  missed: 'No second agent examined the change: {why}',
  noHost: 'no host is there to do it. Set the option `host` of the examiner.',
  unknownHost: '{host} is no host that Keelson can start.',
  noAnswer: '{host} gave no usable answer.',
});
