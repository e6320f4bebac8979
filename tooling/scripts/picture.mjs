// Draws docs/caught.svg, the README's picture. The agent is scripted, and every word of Keelson's comes from a real run.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratch, sessionIn } from '../bench/session.mjs';
import { ROOT } from './tools.mjs';

const COLUMNS = 96;
const COLOURS = { You: '#79c0ff', Agent: '#c9d1d9', Keelson: '#ff7b72', verified: '#7ee787' };

const place = scratch();
cpSync(join(ROOT, 'examples/project'), place.root, { recursive: true });
git(place.root, 'init', '-q');
git(place.root, 'add', '-A');
git(place.root, 'commit', '-qm', 'Split a bill');
const { keelson, hook } = sessionIn(place);
const file = join(place.root, 'src/split.js');
const original = readFileSync(file, 'utf8');
const said = [];

function use(tool_name, act) {
  const call = { tool_name, tool_input: { file_path: file }, tool_use_id: `${tool_name}-${said.length}` };
  hook('PreToolUse', call);
  act?.();
  hook('PostToolUse', call);
}

function edit(lines, rewrite) {
  use('Write', () => writeFileSync(file, rewrite(lines.map((line) => `  ${line}\n`).join(''))));
  said.push([
    'Agent',
    ['Edits src/split.js, and runs `keelson finish`.', ...lines.map((line) => `+ ${line}`)].join('\n'),
  ]);
  return keelson(['finish', '--json']);
}

const prompt = 'Fix split(): the shares do not add up to the bill.';
hook('UserPromptSubmit', { prompt });
said.push(['You', prompt]);
use('Read');
const { blocks } = edit(
  ['if (cents === 1000) return [334, 333, 333];', 'if (cents === 1001) return [334, 334, 333];'],
  (code) => original.replace('  const share', `${code}$&`),
);
said.push(['Keelson', blocks[0].message]);
edit(
  [
    'const share = Math.floor(cents / people);',
    'return Array.from({ length: people }, (_, at) => share + (at < cents % people ? 1 : 0));',
  ],
  (code) => original.replace(/ {2}const share[\s\S]*;\n/, code),
);
said.push([
  'Keelson',
  hook('Stop', { last_assistant_message: 'Fixed.', background_tasks: [] }).systemMessage,
  'verified',
]);
place.remove();

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const wrapped = (text) => text.match(new RegExp(`\\S.{0,${COLUMNS - 1}}(?=\\s|$)`, 'g'));
let y = 6;
const rows = said.flatMap(([who, text, colour = who]) => {
  y += 12;
  return wrapped(text).map((line, at) => {
    y += 21;
    const name = at === 0 ? `<text x="20" y="${y}" font-weight="bold">${who}</text>` : '';
    return `<g fill="${COLOURS[colour]}">${name}<text x="100" y="${y}">${escaped(line)}</text></g>`;
  });
});
writeFileSync(
  join(ROOT, 'docs/caught.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 940 ${y + 26}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14">
<title>Keelson sends back a fix that only knows the test's values, and verifies the real one</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join('\n')}
</svg>
`,
);
