import { expect, test } from 'vitest';
import { correctionsIn, fuller, repeats } from './detect.ts';
import { MAY_CORRECT } from './hint.ts';

function ruleFrom(first, second) {
  const [[earlier], [now]] = [first, second].map((prompt) => (MAY_CORRECT.test(prompt) ? correctionsIn(prompt) : []));
  return earlier && now && repeats(now, earlier) ? fuller(now, earlier).text : undefined;
}

test.each([
  ['No, use pnpm, not npm.', 'no, use pnpm, not npm', 'Use pnpm, not npm.'],
  ['Use pnpm instead of npm in this repo', 'I told you to use pnpm!', 'Use pnpm instead of npm in this repo.'],
  ["Don't add comments to the code.", 'Fix the parser. And stop adding comments.', 'Stop adding comments.'],
  [
    'we should be using strong types instead of strings',
    'can we use strong types instead of strings',
    'Use strong types instead of strings.',
  ],
  ['Never use default exports', 'How many times do I have to say it? No default exports.', 'No default exports.'],
  ["please don't mock the database", 'I told you not to mock the database', 'Do not mock the database.'],
  ['No, use the logger.', 'That is wrong again: use the logger, not console.log', 'Use the logger, not console.log.'],
  ['We always write dates in UTC', 'Again, always write dates in UTC please', 'Always write dates in UTC.'],
  ['不要用 npm，用 pnpm', '我说过了，不要用 npm，用 pnpm。', '不要用 npm，用 pnpm.'],
  ['コメントを書かないで', 'コメントを書かないでください。', 'コメントを書かないでください。'],
])('%j and then %j make a rule', (first, second, text) => expect(ruleFrom(first, second)).toBe(text));

test.each([
  ['Use pnpm, not npm', 'Use npm, not pnpm'],
  ['Never use semicolons', 'Always use semicolons'],
  ["Don't add comments", "Don't add dependencies"],
  ["don't commit yet", "don't commit yet"],
  ["Don't change anything, just tell me", "Don't change anything, just tell me"],
  ["Don't we have a parser for that?", "Don't we have a parser for that?"],
  ['never mind the linter', 'never mind the linter'],
  ['```\nNever call this twice\n```', '> Never call this twice'],
  ['The button does not work', 'The button does not work'],
])('%j and then %j make none', (first, second) => expect(ruleFrom(first, second)).toBeUndefined());

test('a secret is not kept', () => {
  expect(JSON.stringify(correctionsIn('Always log in with password=hunter2secret9'))).not.toMatch(/hunter/i);
});
