import type { GraphLanguage } from '@keelson/plugin-kit';
import { besideImporter, onSearchPath } from './folders.ts';

const QUERY = String.raw`
(function_definition name: (_) @name) @function
(command name: (_) @_c . argument: (_) @import (#any-of? @_c "source" "." "bash" "sh" "load"))
(command name: (_) @import (#match? @import "/.*\\.(ba)?sh\"?$"))
(command name: (command_name (word) @call))`;

export const shell: GraphLanguage = {
  name: 'shell',
  syntaxes: [
    { extensions: ['sh', 'bash', 'bats'], interpreters: ['sh', 'bash', 'dash', 'ksh'], grammar: 'bash', query: QUERY },
  ],
  names: 'shared',
  imports(text) {
    // Of `"$(dirname "$0")/lib/log.sh"`, only the end is known.
    const module = text.replace(/["']/g, '').replace(/^.*(\$\w+|[)}`])\//s, '/');
    return /^[\w./][\w./ -]*$/.test(module) ? [{ module }] : [];
  },
  resolver: (layout) => (module, importer) => {
    // A script's paths start from wherever it is run, so none is certain.
    const beside = ['', '.bash'].map((ending) => besideImporter(layout, module + ending, importer)).find(Boolean);
    return beside ? { ...beside, confidence: 'INFERRED' } : onSearchPath(layout, module, importer);
  },
};
