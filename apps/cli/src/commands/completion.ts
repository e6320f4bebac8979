// Shell completion. The scripts ask Keelson for each answer, so a project's own plugins complete too.
import { KeelsonError, speech } from '@keelson/protocol';
import type { Command } from 'commander';
import type { Invocation, Result } from '../invocation.ts';
import { messages } from '../messages.ts';
import { OPTIONAL } from '../packaged.ts';
import { hostNames } from '../slots.ts';

/** Each passes the words before the cursor, and leaves the matching to the shell. With no answer, files complete. */
const SCRIPTS: Record<string, string> = {
  bash: `_keelson() {
  local IFS=$'\\n'
  COMPREPLY=($(compgen -W "$(keelson completion --after -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _keelson keelson`,
  zsh: `#compdef keelson
_keelson() {
  local -a found
  found=(\${(f)"$(keelson completion --after -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
compdef _keelson keelson`,
  fish: `complete -c keelson -a '(keelson completion --after -- (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName keelson -ScriptBlock {
  param($word, $ast, $cursor)
  $before = @($ast.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  keelson completion --after '--' @before $(if ($word) { $word } else { ' ' }) 2>$null | Where-Object { $_.StartsWith($word) }
}`,
};

/** A shell expands what it is offered, and a plugin chooses its own words. */
const PLAIN = /^[\w@./:=+-]+$/;

/** What may stand in the place of the last word. `values` has more for a flag or a command, by its name. */
function candidates(program: Command, words: string[], values: Record<string, string[]>): string[] {
  const before = words.slice(0, -1);
  let command = program;
  for (const word of before) command = command.commands.find((each) => each.name() === word) ?? command;
  const help = command.createHelp();
  const options = [...help.visibleOptions(command), ...(command === program ? [] : program.options)];
  const pending = options.find(({ long, short, required }) => required && [long, short].includes(before.at(-1) ?? ''));
  const offered = (): readonly string[] => {
    if (pending)
      return (
        pending.argChoices ?? values[pending.long ?? ''] ?? /<(.+\|.+)>/.exec(pending.flags)?.[1]?.split('|') ?? []
      );
    if (words.at(-1)?.startsWith('-')) return options.flatMap(({ long, short }) => long ?? short ?? []);
    const own = values[`${command.parent?.name()} ${command.name()}`] ?? command.registeredArguments[0]?.argChoices;
    return own ?? help.visibleCommands(command).map((each) => each.name());
  };
  return offered().filter((word) => PLAIN.test(word));
}

/** With `program`, the words are a command line to complete. Without, the first names a shell. */
export function completion(
  words: string[],
  program: Command | undefined,
  { settings: { plugins } }: Invocation,
): Result {
  const shells = Object.keys(SCRIPTS);
  if (program) {
    const named = (enabled: boolean): string[] =>
      plugins.filter((slot) => slot.enabled === enabled).map(({ source }) => source);
    const found = candidates(program, words, {
      '--host': hostNames(plugins),
      '--lang': ['en', ...(speech().languages ?? [])],
      'keelson hook': hostNames(plugins),
      'keelson completion': shells,
      'plugin add': [...named(false), ...Object.keys(OPTIONAL)],
      'plugin remove': named(true),
    });
    return { output: { words: found }, text: () => found.join('\n') };
  }
  const shell = words[0]?.toLowerCase() ?? '';
  if (!shells.includes(shell)) throw new KeelsonError(messages.noSuchShell({ shell, known: shells.join(', ') }));
  return { output: { script: SCRIPTS[shell] }, text: () => SCRIPTS[shell] ?? '' };
}
