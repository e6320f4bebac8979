import { expect, test } from 'vitest';
import { keelson } from '#rig/keelson.ts';
import { scratchRepo } from '#rig/scratch.ts';

test('help opens with the ten commands of a normal day, and lists each of the others once', () => {
  const [, , daily, ...rest] = keelson(scratchRepo(), ['--help']).stdout.split('\n\n');
  const commandsIn = (text) => text.match(/(?<=^ {2})[a-z][\w-]*/gm);
  expect(commandsIn(daily).join(' ')).toBe('init status check run why waive rollback report doctor off');
  const others = commandsIn(rest.join('\n'));
  expect(others).toEqual(expect.arrayContaining(['finish', 'graph', 'plugin', 'hook']));
  expect(new Set([...commandsIn(daily), ...others]).size).toBe(others.length + 10);
});
