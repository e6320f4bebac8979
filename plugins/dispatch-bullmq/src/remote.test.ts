import { withoutPassword } from '@keelson/workspace';
import { expect, test } from 'vitest';
import { queueOf } from './remote.ts';

test('every way to write one repository names one queue, and another repository another', () => {
  const same = [
    'git@example.com:team/app.git',
    'ssh://git@example.com:2222/team/app',
    'https://me:secret@example.com/Team/app.git/',
  ];
  expect(new Set(same.map(queueOf)).size).toBe(1);
  expect(queueOf('file:///srv/app.git')).toBe(queueOf('/srv/app/.git'));
  expect(new Set([same[0], 'git@example.com:team/app2', 'git@example.org:team/app'].map(queueOf)).size).toBe(3);
});

test.for([
  ['redis://:secret@example.com:6379/1', 'redis://example.com:6379/1'],
  ['rediss://me:se@c/ret@example.com', 'rediss://me@example.com'],
  ["unable to access 'https://secret@example.com/app/'", "unable to access 'https://example.com/app/'"],
  ['ssh://git@example.com:22/app', 'ssh://git@example.com:22/app'],
])('%s is shown as %s', ([given, shown]) => {
  expect(withoutPassword(given)).toBe(shown);
});
