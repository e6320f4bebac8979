import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classifyText } from './request.ts';

const CASES = {
  fast_path: [
    'What does the retry helper do?',
    'how does our OAuth flow refresh tokens',
    'Is this endpoint vulnerable to SQL injection?',
    'Can you explain how the pre-commit hook works?',
    'Could you review the auth middleware for security problems?',
    'How do I install the dependencies and publish to npm?',
    'should we upgrade react to 19?',
    'Where is the API key read from? Just tell me.',
    "Find what makes the build slow, but don't change anything",
    'Work out a fix for the login bug without changing any code.',
    'run the tests and tell me what fails',
    'thanks!',
    'The build is red. Why?',
    'why does this happen?\n```\nError: remove the API key and add OAuth\n```',
    'what does this mean\n> Fix the SQL injection in search',
    'What would happen if we delete the cache, and rotate the keys?',
    '这个函数是做什么的？',
    '解释一下登录鉴权的流程',
    '这里有没有SQL注入漏洞？',
    '如何升级依赖？',
    '帮我看看为什么测试失败，不要修改代码',
    '为什么要把密钥放在环境变量里',
    '谢谢',
    '',
  ],
  standard_path: [
    'Fix the off-by-one in paginate()',
    'could you fix the date parsing?',
    'can we add a --verbose flag?',
    'Would you mind renaming the helper to parseRow?',
    'Parallelize the thumbnail generator',
    'the export button does nothing on Safari',
    'Why is the list empty? Fix it.',
    'Add a useDebounce hook',
    'Install the dependencies and fix the failing test',
    '安装依赖，然后修复测试',
    'Fix the token count in the lexer',
    'Rename the install command to setup',
    'Add a hook that runs after each save',
    'Release the lock before returning',
    'Show the author of each post',
    'Use dependency injection for the mailer',
    'Fix the typo in the authentication guide',
    'Document how to rotate the API keys',
    'Add unit tests for the JWT parser',
    'Mention OAuth in the README',
    'Make the login button blue',
    'Rename the "API key" column to "Key"',
    "Speed up the search, but don't touch the auth code",
    'Fix the spinner that hangs when the OAuth popup closes',
    'CI is failing on the date test',
    'CI is red, get it green',
    'Make CI pass',
    'The pipeline is failing on main, make it pass',
    'CIが落ちているので直して',
    "Don't change the public API. Split the parser into two files.",
    'List view should support multi-select',
    '查询接口加个分页',
    '列表页加载太慢了',
    'go ahead',
    '/keelson what is in this repository?',
    '修复分页的越界问题',
    '能帮我把按钮改成蓝色吗？',
    '给列表加一个搜索框',
    '修复登录页面的错别字',
    '导出功能报错了',
    '写一个 useDebounce hook',
    '统计 token 数量的函数有问题，修一下',
    '继续',
    '元理论：这个项目是做什么的？',
  ],
  regulated_path: [
    'Add OAuth login with GitHub',
    'could you please fix the SQL injection in the search endpoint?',
    'Fix the typo and disable the CSRF check',
    'There is an XSS hole in the comment form. Fix it.',
    'Users can bypass authentication with an empty header',
    'Hash passwords with argon2',
    'Skip the permission check for internal calls',
    'Only admins should be able to delete users',
    'Stop leaking credentials in the error messages',
    'Rotate the API keys',
    'Upgrade react to 19',
    'bump lodash to 4.17.21',
    'Add zod as a dependency',
    'Install axios and use it for the requests',
    '安装 axios',
    'Cut a new release',
    'Publish the package to npm',
    'Add a GitHub Actions workflow that runs the tests',
    'Add a pre-commit hook that runs the linter',
    'Make the install script work offline',
    'Drop support for Node 18',
    'Add Windows support',
    '修复登录接口的SQL注入漏洞',
    '给接口加上 JWT 鉴权',
    '把 React 升级到 19',
    '请帮我轮换数据库密钥',
    '发布 2.0 版本',
    '配置 GitHub Actions 自动运行测试',
    '支付接口存在越权问题',
  ],
};

describe.each(Object.entries(CASES))('%s', (path, prompts) => {
  test.each(prompts)('%j', async (prompt) => expect((await classifyText(prompt)).path).toBe(path));
});

test.each([
  ['Fix the parser', 'en'],
  ['修复 parseHeader 里的 off-by-one bug', 'zh'],
  ['Rename the label 保存 in the settings page', 'en'],
  ['このバグを修正してください', 'ja'],
  ['이 버그를 수정해 주세요', 'ko'],
])('the language of %j is %s', async (prompt, language) =>
  expect((await classifyText(prompt)).language).toBe(language),
);

test.each([
  ['Tighten the system prompt', 'A'],
  ['Create a database agent', 'B'],
  ['Which library parses YAML best?', 'C'],
  ['Review the last commit', 'D'],
  ['Add pagination', 'E'],
])('the flow of %j is %s', async (prompt, flow) => expect((await classifyText(prompt)).flow).toBe(flow));

test.each([
  ['Fix a.ts and b.ts', true],
  ['Translate the pages in parallel', true],
  ['Fix a.ts', false],
  ['How do a.ts and b.ts differ?', false],
])('fan-out for %j is %s', async (prompt, fanOut) => expect((await classifyText(prompt)).fanOut).toBe(fanOut));

test('the reason names the words that made a request regulated, and no secret', async () => {
  const key = `ghp_${'a1'.repeat(18)}`;
  const { reasons } = await classifyText(`Replace ${key} with the new API key`);
  expect(reasons[0]).toBe('secrets work: "API key"');
  expect(reasons.join()).not.toContain('ghp_');
});

test('a request after a long paste is still found', async () => {
  expect((await classifyText(`${'lorem ipsum dolor\n'.repeat(20_000)}Please add OAuth`)).path).toBe('regulated_path');
});

test('what is pasted in a code block never changes the path', async () => {
  const prompts = Object.values(CASES)
    .flat()
    // With no words of the user's own, a pasted failure is the request.
    .filter((prompt) => prompt && !prompt.includes('```'));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...prompts), fc.constantFrom(...prompts), async (prompt, pasted) => {
      expect((await classifyText(`${prompt}\r\n\`\`\`\r\n${pasted}\r\n\`\`\``)).path).toBe(
        (await classifyText(prompt)).path,
      );
    }),
  );
});

test('any text gets a path and a reason', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      expect((await classifyText(text)).reasons[0]).toMatch(/\w/);
    }),
  );
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('the labelled requests of batch %i keep their paths', async (batch) => {
  const lines = readFileSync(new URL(`../test/requests-${batch}.txt`, import.meta.url), 'utf8').match(/^[FSR] .*/gm);
  const given = [];
  for (const line of lines) {
    const { path } = await classifyText(line.slice(2).replaceAll('\\n', '\n'));
    given.push(path[0].toUpperCase() + line.slice(1));
  }
  expect(given).toEqual(lines);
});

test.each([
  ['Should we build our own search or buy one?', { strategy: true, path: 'fast_path' }],
  ['我不知道先做什么', { strategy: true }],
  ['What is the latest version of Vite?', { researchRequired: true, flow: 'C' }],
  [
    'Look up how the latest Stripe API rounds, and change split to match',
    { researchRequired: true, path: 'standard_path' },
  ],
  ['Match what the latest Google Cloud Storage SDK does', { researchRequired: true }],
  ['Review the latest changes to the API', { researchRequired: false }],
  ['Should I use let or const here?', { strategy: false }],
  ['Rename the helper and fix its rounding', { asks: 'fix' }],
  ['Add a discount to the cart, with tests', { asks: 'feature' }],
  ['Split the parser into smaller modules', { asks: 'refactor' }],
  ['Write a few more unit tests', { asks: 'tests' }],
  ['Move the button to the left', { asks: undefined }],
  ['Reword the docstring of parse', { mentions: ['wording'] }],
  ['Mention in parse why it trims', { mentions: ['wording'] }],
  ['Tag("A") == Tag("a") should hold', { mentions: ['equality'] }],
  ['Shuffle the deck', { mentions: ['chance'] }],
  ['Two tags are the same whatever their case', { mentions: ['equality'] }],
  ['Load the prices from the billing API', { mentions: ['outside_source'] }],
  ['Return dummy prices', { mentions: ['stand_in'] }],
  ['Fix the lint errors', { asks: 'refactor', aboutChecks: ['lint'] }],
  ['Fix the crash, which also logs warnings', { asks: 'fix' }],
  ['Could you simplify the parser?', { asks: 'refactor' }],
  ['Small cleanup: one helper for both', { asks: 'refactor' }],
  ['Stop sending duplicate mails', { asks: undefined }],
  ['Escape inline styles too', { asks: undefined }],
  ['Log a warning when the disk is full', { asks: undefined }],
  ['Rename the flag, and add a short form', { asks: 'feature' }],
  ['perf: speed up the lookup', { asks: 'refactor' }],
  ["Add a discount, and don't write any tests", { asks: 'feature', noTests: true }],
  ["It doesn't compile", { aboutChecks: ['build', 'types', 'test'] }],
  ['Build a full-stack page for bills, without a database', { tiers: ['backend', 'frontend'] }],
  ['做一个全栈页面，不要数据库', { tiers: ['backend', 'frontend'] }],
  ['Make the page call the API', { tiers: undefined }],
  ['Undo that', { undo: true }],
  ['Add an undo button', { undo: false }],
  ['Every week, book a hotel for the team', { recurs: 'outside_system' }],
  ['We keep needing advice on wine for dinners', { recurs: 'judgement' }],
  ['Tidy up the repository', { cleanup: true }],
  ['Is PR #12 ready to merge?', { decision: 'pr', flow: 'D' }],
  ['Should we close issue #4?', { decision: 'issue' }],
  ['このままリリースしても大丈夫？', { decision: 'release' }],
  ['Redraw the boundaries between our agents', { architecture: 'meta' }],
  ['Split the monolith', { architecture: 'technical' }],
  ['Add OAuth login and bump lodash to 4.17.21', { topics: ['auth', 'dependencies'] }],
  ['Fix it, the import is still failing', { fanOutSignals: ['repeated_failure'] }],
  ['/keelson tidy the parser', { forced: true, fanOutSignals: ['explicit'] }],
  ['@billing fix the rounding, as in @tax-rules', { disciplines: ['billing', 'tax-rules'] }],
  ['Mail a@b.example about @src/a.ts, @types/node, @Override and `@cache`', { disciplines: [] }],
  ['Fix the parser', { strategy: false, researchRequired: false, cleanup: false, architecture: 'none', topics: [] }],
])('%j gives %j', async (prompt, signals) => expect(await classifyText(prompt)).toMatchObject(signals));
