import { expect, onTestFinished, test } from 'vitest';
import { startModel } from './model.ts';
import { failures, sessionOf } from './session.ts';

const result = (text) => ({
  '/v1/messages': { messages: [{ content: [{ type: 'tool_result', content: text, is_error: text !== 'Fine' }] }] },
  '/v1/responses': { input: [{ type: 'function_call_output', output: text }] },
  '/v1/chat/completions': { messages: [{ role: 'tool', content: text }] },
  '/v1beta/models/m:streamGenerateContent': {
    contents: [{ parts: [{ functionResponse: { response: { output: text } } }] }],
  },
});

test.for(Object.keys(result('')))('at %s, the script is played in order and results are read back', async (path) => {
  const model = await startModel([{ tool: 'look', input: {} }, { text: 'The end' }]);
  onTestFinished(model.close);
  const ask = async (body) => (await fetch(model.url + path, { method: 'POST', body: JSON.stringify(body) })).text();
  expect(await ask({ tools: [] })).not.toContain('look');
  expect(await ask({ tools: [{}], ...result('Fine')[path] })).toContain('"look"');
  expect(sessionOf('', model, '').results).toEqual([{ text: 'Fine', failed: false }]);
  expect(await ask({ tools: [{}], ...result('Exit code: 1')[path] })).toContain('The end');
  expect(failures(sessionOf('', model, ''))).toEqual([0]);
});
