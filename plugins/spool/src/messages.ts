import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('spool', {
  running: 'The spool is running in {folder} (process {pid}). Jobs: {running} running, {queued} queued.',
  dead: 'The spool has had no heartbeat for over 30 s, so it is dead. The user can run `keelson spool restart`.',
  stopped: 'The spool is not running. The user can run `keelson spool start`.',
  alreadyRuns: 'The spool is already running (process {pid}). `keelson spool stop` ends it.',
  didNotStart: 'The spool did not start. Run `keelson spool serve` to watch it try.\n{output}',
  howToUse:
    "Write a job to {folder}/in/<language or verb>/<N>.<ext>, and read {folder}/out/<N>.out. Jobs run as you, outside any agent's sandbox and approvals.",
  nobodyWatches:
    'The spool is not running, so no job will be answered. Use the shell, or ask the user to run `keelson spool start`.',
  noSuchJob: 'There is no job "{id}". Write it to {folder}/in/<language or verb>/{id}.<ext> first.',
  stillRuns:
    'Job {id} has not ended. Its output so far is in {folder}/out/{id}.out. To wait on, run `keelson spool wait {id}`.',
  tracked: '{file} is tracked by git, so it is not run. To run it, copy it to a new name.',
  exited: 'Spool job {id} exited with {exitCode} after {durationMs} ms.',
  wasEnded: 'Spool job {id} was ended after {durationMs} ms.',

  outsideSpool: 'Only git, gh and keelson run outside the spool, and this runs {program}.',
  useSpool: 'Write the command to {folder}/in/bash/N.sh, with a new number N, then run `keelson spool wait N`.',
  refused: 'The gates refused this job.\n{why}',
  needsUser: 'This job did not run, since it needs the consent of the user. Ask them to run it themselves.\n{why}',

  timedOut: '[exec timed out after {timeoutMs}ms; partial output above]',
  interrupted: '[the spool stopped during this job; it will not run again]',
  closed: '[closed; partial output above]',
  tooMuchOutput: '[ended for writing over {limit} MB; partial output above]',
  tooLarge: 'This input is over the limit of {limit} MB. Put the data in a file that the job reads.',
  unknownKind: '"{kind}" is not a language or a verb. Put the job in one of these folders: {known}',
  noToolchain:
    'A {kind} job needs one of these programs, and none is on the PATH: {tools}. Install one, then run `keelson spool restart`.',
  pluginOff: 'The verb {kind} needs `keelson {name}`, whose plugin is off. `keelson plugin list` shows the plugins.',
  notJson: 'This verb takes a JSON object, or nothing: {cause}',

  noPlaywright:
    'The browser needs the package playwright-core. Install it in the project, or run `npm install --prefix "{home}" playwright-core`.',
  noChromium:
    'No Chromium or Chrome is on the PATH. Install one, or set plugins.spool.browser.path in .keelson/config.jsonc.',
  notChromium: 'plugins.spool.browser.path is {path}, which is not a program. Correct it in .keelson/config.jsonc.',
  browserGone: 'The browser ended during this job. The next job starts a new one.',
  noPage: 'No page is open. Open one with a browser job first: `await page.goto("URL")`.',
  typeWhat: 'Give a selector on the first line, and the text to type on the next.',

  waitForWhat: 'Give a number of seconds, or `job N` to wait for another job.',
  nothingToClose: 'Job {id} has nothing running. The verb `status` lists what has.',
  hasClosed: 'Closed {id}.',
  runnerWords: 'Give `status`, or `restart` to end every job. Only the user stops the spool.',
  whichPort: 'Give a port number from 1 to 65535.',
  endedListeners: 'Ended what the spool had listening on port {port}: {pids}',
  strangersPort:
    'Port {port} is held by a process that the spool did not start, so it was left alone. Use another port, or ask the user.',
  portFree: 'Nothing listens on port {port}.',
  whichDiscipline: 'Give the name of a discipline, such as `@billing`.',
  inDiscipline: '@{name} has {count|# memory|# memories}.',
  feedback: 'Feedback: {text}',
  isRunning: "Keelson: this project's spool is running.",
  onlyWay: 'Only git, gh and keelson may run in the shell. Run all else through the spool.',
});
