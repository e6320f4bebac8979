import { textOf } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { problemsWithAngles } from './angles.ts';

const problems = (question, ...angles) =>
  problemsWithAngles({
    question,
    searchAngles: angles.map((each) => {
      const [angle, keywords = angle] = each.split(' | ');
      return { angle, keywords: keywords.split(','), expectedCoverage: 'facts' };
    }),
  }).map(textOf);

test.each([
  ['Should we adopt Vite?', 'How fast is Vite?', 'Vite licence', 'Vite performance'],
  ['Should we adopt Vite?', 'Vite plugin ecosystem', 'Vite licence', 'The ecosystem of plugins for Vite'],
  ['Stripe or Adyen?', 'What does Stripe cost?', 'Adyen payout schedule', 'Stripe pricing'],
  [
    'Is Moment still fine?',
    'Is Moment maintained? | moment commits',
    'Moment time zones',
    'Is Moment abandoned? | moment status',
  ],
  ['Can we use the Acme API?', 'Acme API rate limits', 'Acme API webhooks', 'Acme API rate quota'],
  ['Upgrade to React 19?', 'React 19 breaking changes', 'React 19 compiler', 'Which changes in React 19 are breaking?'],
  ['Use lodash?', 'lodash vulnerabilities', 'lodash tree shaking', 'Is lodash secure?'],
  ['选哪个数据库', 'Redis 性能', 'Redis 许可', 'Redis 速度'],
  ['Vite?', 'Vite overview', 'Vite licence', 'Information about Vite'],
])('refuses a rephrasing: %s %s', (...plan) => {
  expect(problems(...plan)).toEqual([expect.stringContaining('Angle 3 rephrases angle 1')]);
});

test.each([
  ['Should we adopt Vite?', 'Vite performance', 'Vite licence', 'Vite plugin ecosystem'],
  ['Stripe, Adyen or Paddle?', 'Stripe pricing', 'Adyen pricing', 'Paddle pricing'],
  ['Which Node do we target?', 'Node 18 end of life', 'Node 20 end of life', 'Node 22 end of life'],
  [
    'Is Amazon Aurora Serverless right?',
    'Amazon Aurora Serverless cost',
    'Amazon Aurora Serverless cold starts',
    'Postgres extensions',
  ],
  ['Upgrade to React 19?', 'React 19 breaking changes', 'React 19 library support', 'React 19 known regressions'],
  ['Can we use the Acme API?', 'Acme API rate limits', 'Acme API authentication', 'Acme API data retention'],
  ['选哪个数据库', 'Redis 性能', 'Redis 许可', 'Redis 持久化'],
  ['Kafka or NATS?', 'Kafka delivery guarantees', 'NATS delivery guarantees', 'Operating cost of each'],
])('accepts different angles: %s %s', (...plan) => {
  expect(problems(...plan)).toEqual([]);
});

test('two angles are too few', () => {
  expect(problems('Vite?', 'speed', 'licence')).toEqual([expect.stringContaining('2 search angles')]);
});
