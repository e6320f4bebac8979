// Where each host keeps its capabilities.
import {
  capabilityIndex,
  claudeUserConfig,
  codexConfig,
  hostSettings,
  instructions,
  languageServers,
  mcpServers,
  openclawConfig,
  type Parse,
} from '../formats/configs.ts';
import {
  AGENTS,
  COMMANDS,
  HOOKS,
  type Layout,
  PROMPTS,
  RULES,
  SCRIPTS,
  SKILLS,
  WORKFLOWS,
  WORKSPACES,
} from '../formats/layouts.ts';
import {
  cargoAliases,
  cargoTasks,
  denoTasks,
  goTasks,
  justRecipes,
  makeTargets,
  miseTasks,
  packageScripts,
  pythonTasks,
  toxEnvironments,
} from '../formats/tasks.ts';

/** A folder with its layout, or a file with its parser. */
export type Format = Layout | Parse;

/** By host, then by path. A segment of a path may hold a `*`. */
export type Sources = Record<string, Record<string, Format>>;

// These three are the same in a project and in the home folder.
const CLAUDE = {
  '.claude/agents': AGENTS,
  '.claude/skills': SKILLS,
  '.claude/commands': COMMANDS,
  '.claude/workflows': WORKFLOWS,
  '.claude/rules': RULES,
  '.claude/output-styles': PROMPTS,
  '.claude/hooks': HOOKS,
  '.claude/settings.json': hostSettings,
  '.claude/settings.local.json': hostSettings,
  '.claude/CLAUDE.md': instructions,
};

const CODEX = {
  '.codex/agents': AGENTS,
  '.codex/skills': SKILLS,
  '.agents/skills': SKILLS,
  '.codex/commands': COMMANDS,
  '.codex/prompts': PROMPTS,
  '.codex/rules': RULES,
  '.codex/hooks': HOOKS,
  '.codex/hooks.json': hostSettings,
  '.codex/config.toml': codexConfig,
};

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
  claude: { ...CLAUDE, '.mcp.json': mcpServers, 'CLAUDE.md': instructions, 'CLAUDE.local.md': instructions },
  codex: { ...CODEX, 'AGENTS.override.md': instructions },
  cursor: { ...CURSOR, '.cursor/cli.json': hostSettings, '.cursorrules': instructions },
  openclaw: {
    'openclaw/workspaces': WORKSPACES,
    'openclaw/workspaces/*/skills': SKILLS,
    'openclaw/skills': SKILLS,
    'openclaw/hooks': HOOKS,
    'openclaw/openclaw.template.json': openclawConfig,
    skills: SKILLS,
  },
  any: {
    'AGENTS.md': instructions,
    '.keelson/rules': RULES,
    'canonical/agents': AGENTS,
    'canonical/skills': SKILLS,
    'canonical/runtime-assets/*/commands': COMMANDS,
    'canonical/runtime-assets/*/hooks': HOOKS,
    'config/capability-index/*.json': capabilityIndex,
    '.claude/capability-index/*.json': capabilityIndex,
    '.codex/capability-index/*.json': capabilityIndex,
    '.cursor/capability-index/*.json': capabilityIndex,
    'openclaw/capability-index/*.json': capabilityIndex,
    'package.json': packageScripts,
    'deno.json': denoTasks,
    Makefile: makeTargets,
    justfile: justRecipes,
    'mise.toml': miseTasks,
    'Cargo.toml': cargoTasks,
    '.cargo/config.toml': cargoAliases,
    'go.mod': goTasks,
    'pyproject.toml': pythonTasks,
    'tox.ini': toxEnvironments,
    scripts: SCRIPTS,
  },
};

/** The folders whose children are a monorepo's packages. A host loads these from a package while it works there. */
export const PACKAGE_FOLDERS = ['packages', 'apps', 'services'];
export const PACKAGE_SOURCES: Sources = {
  claude: { '.claude/skills': SKILLS, '.claude/agents': AGENTS },
  codex: { '.agents/skills': SKILLS },
  cursor: { '.cursor/rules': RULES, '.cursor/skills': SKILLS },
};

/** Other names that the tools accept for the same file. */
export const SPELLINGS: Record<string, string[]> = {
  Makefile: ['makefile', 'GNUmakefile'],
  justfile: ['Justfile', '.justfile'],
  'deno.json': ['deno.jsonc'],
  'mise.toml': ['.mise.toml'],
};

export const homeSources = (project: string): Sources => ({
  claude: { ...CLAUDE, '.claude.json': claudeUserConfig(project) },
  codex: { ...CODEX, '.codex/AGENTS.md': instructions, '.codex/AGENTS.override.md': instructions },
  cursor: { ...CURSOR, '.cursor/skills-cursor': SKILLS, '.cursor/cli-config.json': hostSettings },
  openclaw: {
    '.openclaw/openclaw.json': openclawConfig,
    '.openclaw/workspace*': WORKSPACES,
    '.openclaw/workspace*/skills': SKILLS,
    '.openclaw/workspace*/.agents/skills': SKILLS,
    '.openclaw/workspace*/hooks': HOOKS,
    '.openclaw/skills': SKILLS,
    '.openclaw/hooks': HOOKS,
  },
});

const managed = (claude: string, cursor: string): Sources => ({
  claude: {
    [`${claude}/managed-settings.json`]: hostSettings,
    [`${claude}/managed-mcp.json`]: mcpServers,
    [`${claude}/CLAUDE.md`]: instructions,
    [`${claude}/.claude/skills`]: SKILLS,
    [`${claude}/.claude/agents`]: AGENTS,
  },
  codex: { 'etc/codex/skills': SKILLS, 'etc/codex/config.toml': codexConfig },
  cursor: { [`${cursor}/hooks.json`]: hostSettings },
});

/** What an administrator installs for every user, from the root of the file system. */
export function systemSources(platform: NodeJS.Platform): Sources {
  if (platform === 'win32') return managed('Program Files/ClaudeCode', 'ProgramData/Cursor');
  if (platform === 'darwin')
    return managed('Library/Application Support/ClaudeCode', 'Library/Application Support/Cursor');
  return managed('etc/claude-code', 'etc/cursor');
}

/** The variable with which each host's folder can be moved out of the home folder. */
export const MOVED_BY: Record<string, string> = {
  '.claude': 'CLAUDE_CONFIG_DIR',
  '.codex': 'CODEX_HOME',
  '.openclaw': 'OPENCLAW_STATE_DIR',
};

/** The parts of a plugin: the field with which its manifest may name more of them, and their usual places. */
export const PLUGIN_PARTS: [field: string, format: Format, usual: string[]][] = [
  ['agents', AGENTS, ['agents']],
  ['skills', SKILLS, ['skills']],
  ['commands', COMMANDS, ['commands']],
  ['workflows', WORKFLOWS, ['workflows']],
  ['rules', RULES, ['rules']],
  ['outputStyles', PROMPTS, ['output-styles']],
  ['hooks', hostSettings, ['hooks/hooks.json', 'hooks.json']],
  ['mcpServers', mcpServers, ['.mcp.json', 'mcp.json']],
  ['lspServers', languageServers, ['.lsp.json']],
];

/** A host takes its own manifest first, and reads the others' too. */
export const MANIFESTS: Record<string, string> = {
  claude: '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  cursor: '.cursor-plugin/plugin.json',
  openclaw: 'openclaw.plugin.json',
  any: 'plugin.json',
};
