import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('proof', {
  strictDuty: '`keelson finish` fails unless a test shows the change.',
  noTests: 'the project has no check that runs tests',
  inert: 'only comments or white space changed in {files}',
  neverRun: 'no test runs {code}',
  onlyACase: 'the tests run only a branch for one fixed input of {code}, and never its general case',
  noNearTest: 'none of the nearest tests runs {code}',
  unnoticed: 'the tests also pass without the change to {code}',
  assertsNothing: 'the test of {code} asserts nothing about its result',
  outOfTime: 'the time for proof ran out before a test showed {code}',
  noRunInCopy: 'the tests did not run in a copy of the project, so nothing was learnt of {code}',
  noKnockOut: 'without {code} the tests do not even load, which shows nothing about what it does',
  noCoverage: 'Keelson cannot see whether a test runs {code}',
  someLinesUnrun: 'no test reaches {lines}',
});
