// One scripted reply as the stream of events that each model API would send.
import type { Reply } from './model.ts';

type Event = { type?: string; [field: string]: unknown };

function messagesEvents(reply: Reply, id: string): Event[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const blocks = [reply].flat().flatMap((part, index) => {
    const [content_block, delta] =
      'tool' in part
        ? [
            { type: 'tool_use', id: `toolu_${id}_${index}`, name: part.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: part.text },
          ];
    return [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: 'text' in reply ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ];
}

function responsesEvents(reply: Reply, id: string): Event[] {
  const items = [reply].flat().map((part, index) => {
    if ('text' in part) {
      return {
        type: 'message',
        role: 'assistant',
        id: `msg_${id}`,
        content: [{ type: 'output_text', text: part.text }],
      };
    }
    const call = { call_id: `call_${id}_${index}`, name: part.tool, namespace: part.namespace };
    return typeof part.input === 'string'
      ? { type: 'custom_tool_call', ...call, input: part.input }
      : { type: 'function_call', ...call, arguments: JSON.stringify(part.input) };
  });
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  return [
    { type: 'response.created', response: { id: `resp_${id}` } },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { id: `resp_${id}`, usage } },
  ];
}

function chatEvents(reply: Reply, id: string): Event[] {
  const calls = [reply].flat().flatMap((part, index) => {
    if ('text' in part) return [];
    const call = { name: part.tool, arguments: JSON.stringify(part.input) };
    return { index, id: `call_${id}_${index}`, type: 'function', function: call };
  });
  const delta = { role: 'assistant', ...('text' in reply ? { content: reply.text } : { tool_calls: calls }) };
  const chunk = { id: `chat_${id}`, object: 'chat.completion.chunk', created: 0, model: 'scripted' };
  return [
    { ...chunk, choices: [{ index: 0, delta }] },
    {
      ...chunk,
      choices: [{ index: 0, delta: {}, finish_reason: 'text' in reply ? 'stop' : 'tool_calls' }],
      usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    },
  ];
}

function geminiEvents(reply: Reply): Event[] {
  const parts = [reply]
    .flat()
    .map((part) => ('text' in part ? part : { functionCall: { name: part.tool, args: part.input } }));
  const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
}

/** By the end of the path: Anthropic's Messages API, OpenAI's Responses and Chat Completions, and Google's. */
export const APIS: Record<string, (reply: Reply, id: string) => Event[]> = {
  '/v1/messages': messagesEvents,
  '/v1/responses': responsesEvents,
  '/chat/completions': chatEvents,
  ':streamGenerateContent': geminiEvents,
  ':generateContent': geminiEvents,
};
