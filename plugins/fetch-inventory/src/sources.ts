// Where each host keeps its capabilities.
import {
  claudeUserConfig,
  codexConfig,
  hostSettings,
  instructions,
  mcpServers,
  openclawConfig,
  type Parse,
} from './configs.ts';
import { AGENTS, COMMANDS, HOOKS, type Layout, PROMPTS, RULES, SCRIPTS, SKILLS, WORKSPACES } from './layouts.ts';
import { cargoAliases, cargoTasks, goTasks, justRecipes, makeTargets, packageScripts, pythonTasks } from './tasks.ts';

/** A folder with its layout, or a file with its parser. */
export type Format = Layout | Parse;

/** By host, then by path. One segment of a path may end in `*`. */
export type Sources = Record<string, Record<string, Format>>;

/** The same in a project and in the home folder. */
const CURSOR = {
  '.cursor/agents': AGENTS,
  '.cursor/skills': SKILLS,
  '.cursor/commands': COMMANDS,
  '.cursor/rules': RULES,
  '.cursor/prompts': PROMPTS,
  '.cursor/hooks': HOOKS,
  '.cursor/hooks.json': hostSettings,
  '.cursor/mcp.json': mcpServers,
};

export const PROJECT_SOURCES: Sources = {
  claude: {
    '.claude/agents': AGENTS,
    '.claude/skills': SKILLS,
    '.claude/commands': COMMANDS,
    '.claude/rules': RULES,
    '.claude/hooks': HOOKS,
    '.claude/settings.json': hostSettings,
    '.claude/settings.local.json': hostSettings,
    '.mcp.json': mcpServers,
    'CLAUDE.md': instructions,
  },
  codex: {
    '.codex/agents': AGENTS,
    '.codex/skills': SKILLS,
    '.agents/skills': SKILLS,
    '.codex/commands': COMMANDS,
    '.codex/hooks': HOOKS,
    '.codex/hooks.json': hostSettings,
    '.codex/config.toml': codexConfig,
  },
  cursor: {
    ...CURSOR,
    '.cursorrules': instructions,
  },
  openclaw: {
    'openclaw/workspaces': WORKSPACES,
    'openclaw/skills': SKILLS,
    'openclaw/hooks': HOOKS,
    'openclaw/openclaw.template.json': openclawConfig,
  },
  any: {
    'AGENTS.md': instructions,
    '.keelson/rules': RULES,
    'canonical/agents': AGENTS,
    'canonical/skills': SKILLS,
    'package.json': packageScripts,
    Makefile: makeTargets,
    justfile: justRecipes,
    'Cargo.toml': cargoTasks,
    '.cargo/config.toml': cargoAliases,
    'go.mod': goTasks,
    'pyproject.toml': pythonTasks,
    scripts: SCRIPTS,
  },
};

/** Other names that the tools accept for the same file. */
export const SPELLINGS: Record<string, string[]> = {
  Makefile: ['makefile', 'GNUmakefile'],
  justfile: ['Justfile', '.justfile'],
};

export const homeSources = (project: string): Sources => ({
  claude: {
    '.claude/agents': AGENTS,
    '.claude/skills': SKILLS,
    '.claude/commands': COMMANDS,
    '.claude/rules': RULES,
    '.claude/hooks': HOOKS,
    '.claude/settings.json': hostSettings,
    '.claude/CLAUDE.md': instructions,
    '.claude.json': claudeUserConfig(project),
  },
  codex: {
    '.codex/agents': AGENTS,
    '.codex/skills': SKILLS,
    '.agents/skills': SKILLS,
    '.codex/commands': COMMANDS,
    '.codex/prompts': PROMPTS,
    '.codex/hooks': HOOKS,
    '.codex/hooks.json': hostSettings,
    '.codex/config.toml': codexConfig,
    '.codex/AGENTS.md': instructions,
  },
  cursor: CURSOR,
  openclaw: {
    '.openclaw/openclaw.json': openclawConfig,
    '.openclaw/workspace*': WORKSPACES,
    '.openclaw/workspace*/skills': SKILLS,
    '.openclaw/skills': SKILLS,
    '.openclaw/hooks': HOOKS,
  },
});

/** The variable with which each host's folder can be moved out of the home folder. */
export const MOVED_BY: Record<string, string> = {
  '.claude': 'CLAUDE_CONFIG_DIR',
  '.codex': 'CODEX_HOME',
  '.openclaw': 'OPENCLAW_STATE_DIR',
};

/** Inside an installed plugin, or a folder from the `roots` option. */
export const BUNDLE_SOURCES: Record<string, Format> = {
  agents: AGENTS,
  skills: SKILLS,
  commands: COMMANDS,
  'hooks/hooks.json': hostSettings,
  '.mcp.json': mcpServers,
};
