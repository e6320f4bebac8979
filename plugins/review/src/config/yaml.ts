import { isMap, isPair, isScalar, LineCounter, parseDocument, visit, type YAMLMap } from 'yaml';
import type { Command } from './commands.ts';
import type { Setting } from './settings.ts';

interface Leaf extends Setting {
  /** The mappings around it, from the outside in. */
  maps: YAMLMap[];
  isBlock: boolean;
}

function leavesOf(text: string): { leaves: Leaf[]; lineAt(offset?: number): number } {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const leaves: Leaf[] = [];
  visit(parseDocument(text, { lineCounter, uniqueKeys: false }), {
    Scalar(place, node, path) {
      if (place === 'key') return;
      const key = path
        .filter(isPair)
        .map((pair) => String(pair.key))
        .join('.');
      leaves.push({
        key,
        value: String(node.value),
        line: lineAt(node.range?.[0]),
        maps: path.filter(isMap),
        isBlock: node.type === 'BLOCK_LITERAL',
      });
    },
  });
  return { leaves, lineAt };
}

export const yamlSettings = (text: string): Setting[] => leavesOf(text).leaves;

const ALWAYS = /^(\$\{\{\s*)?true(\s*}})?$/;
const SWITCHES: [key: string, value: RegExp][] = [
  ['continue-on-error', ALWAYS],
  ['continueOnError', ALWAYS],
  ['allow_failure', ALWAYS],
  ['soft_fail', ALWAYS],
  ['if', /^(\$\{\{\s*)?false\b(?!.*\|\|)/],
  ['when', /^(never|manual)$/],
];

/** The commands of a CI file, and the actions that it uses. */
export function ciCommands(text: string): Command[] {
  const { leaves, lineAt } = leavesOf(text);
  const excuseIn = (map: YAMLMap): NonNullable<Command['excuse']>[] =>
    SWITCHES.flatMap(([key, value]) => {
      const node = map.get(key, true);
      return isScalar(node) && value.test(String(node.value))
        ? { text: `${key}: ${node.value}`, line: lineAt(node.range?.[0]) }
        : [];
    });
  return leaves
    .filter(({ key }) => /(^|\.)(run|script|commands?|uses|bash)$/.test(key))
    .flatMap(({ key, value, line, maps, isBlock }) => {
      const [excuse] = maps.flatMap(excuseIn);
      return value
        .split('\n')
        .map((text, offset) => ({ name: key, text: text.trim(), line: isBlock ? line + 1 + offset : line, excuse }));
    })
    .filter(({ text }) => /^[^#]/.test(text));
}
