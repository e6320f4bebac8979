import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('dispatch-bullmq', {
  noQueue: 'Name the Redis server with --queue REDIS_URL, or in KEELSON_QUEUE.',
  badUrl: 'The queue is not a Redis URL. Write it as redis://HOST:PORT, or rediss://USER:PASSWORD@HOST:PORT for TLS.',
  unreachable: 'Redis at {url} cannot be reached ({cause}). See that it is running, and that the address is right.',
  silent: 'no answer in {seconds} s',
  refusedLogin:
    'Redis at {url} refused the login ({cause}). Give the user and password in --queue or KEELSON_QUEUE: a run does not store them.',
  badCertificate:
    'The certificate of Redis at {url} is not trusted ({cause}). Name its authority in the option tls.ca.',
  unreadablePem: '{file} cannot be read ({cause}). Correct the option "tls" of dispatch-bullmq.',
  badRemote: 'The git remote {url} cannot be used. Correct --remote, or your access to it.\n{cause}',
  noWorkers:
    'No worker for {remote} has been seen for {seconds|# second|# seconds}. Start one with `keelson worker`, with the same --queue and --remote.',
  jobFailed: 'No worker could do "{task}": {cause}',
  badResult: 'A worker\'s result for "{task}" cannot be read ({problems}). Use the same version of Keelson everywhere.',
  noDispatch: 'A worker needs the plugin dispatch. Run `keelson plugin add dispatch`.',

  badJob: 'Worker {worker} cannot read the job ({problems}). Use the same version of Keelson everywhere.',
  commandRefused:
    'Worker {worker} does not allow `{command}`. Start it with --allow-exec, or list the command in its option "commands".',
  hostRefused: 'Worker {worker} does not allow the host "{host}". List it in its option "hosts".',

  ready: 'Worker {worker} is ready, with {slots|# slot|# slots}, for {remote} on {url}.',
  began: '{run} {task}: started',
  ended: '{run} {task}: ended in {seconds} s',
  gaveUp: '{run} {task}: given up, since it was cancelled or has gone to another worker',
  failed: '{run} {task}: {cause}',
  trouble: 'Redis: {cause}',
  stopped: 'The worker has stopped after {count|# lane|# lanes}.',
});
