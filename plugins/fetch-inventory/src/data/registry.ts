// The dependency registry: the tools that hosts bring, and what well-known programs, servers and skills are good for.
import type { RETRIEVAL_ABILITIES } from '@keelson/contracts/fetch-inventory';

export type Ability = (typeof RETRIEVAL_ABILITIES)[number];

/** By host and tool: the ability that the tool gives, if any. One marked `probe` needs a key or a setting. */
export const HOST_TOOLS: Record<string, Record<string, [Ability, 'probe'?] | []>> = {
  claude: {
    Bash: [],
    Edit: [],
    Agent: [],
    AskUserQuestion: [],
    Grep: ['local_only'],
    WebSearch: ['web_search'],
    WebFetch: ['url_fetch'],
  },
  codex: { exec_command: ['local_only'], apply_patch: [], spawn_agent: [], web_search: ['web_search'] },
  cursor: {
    Shell: [],
    Write: [],
    Task: [],
    Grep: ['local_only'],
    WebSearch: ['web_search', 'probe'],
    WebFetch: ['url_fetch', 'probe'],
  },
  openclaw: {
    exec: ['local_only'],
    edit: [],
    sessions_spawn: [],
    web_search: ['web_search', 'probe'],
    web_fetch: ['url_fetch'],
    browser: ['browser_open', 'probe'],
  },
};

/** Looked for on PATH in every project. */
export const PROGRAMS: Record<string, Ability | undefined> = { git: 'local_only', gh: undefined, curl: 'url_fetch' };

/** What the name of an MCP server or a skill says that it can find. */
export const FINDERS: [Ability, kinds: string[], RegExp][] = [
  [
    'web_search',
    ['mcp', 'skill'],
    /brave|tavily|\bexa\b|perplexity|searx|duckduckgo|serp(?:er|api)|kagi|(?:web|google|bing).?search/i,
  ],
  ['url_fetch', ['mcp'], /fetch|firecrawl|jina|scrape|crawl|web.?reader/i],
  ['docs_lookup', ['mcp'], /context7|deepwiki|docs?\b|documentation|microsoft.?learn|\bmdn\b/i],
  ['browser_open', ['mcp'], /playwright|puppeteer|browser|chrome|selenium/i],
  ['mcp_search', ['mcp'], /search|github|gitlab|sourcegraph|confluence|notion|jira|linear/i],
  ['plugin_search', ['mcp', 'skill'], /find.?skills?|skill.?(?:finder|installer|search)|clawhub|marketplace/i],
];

/** A skill that helps to decide. It is evidence for a route, and never writes code. */
export const DECISION_PROTOCOL = /^kim[-_]decision$|decision[-_ ](?:protocol|framework)$/i;
