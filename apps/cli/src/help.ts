// Puts commander's help and usage errors into the present language.

import { COMMAND_GROUPS, FAMILY_SUMMARIES, OTHER_COMMANDS } from '@keelson/contracts/cli';
import { displayWidth } from '@keelson/plugin-kit/text';
import { defineMessages, type Message, presentLanguage, textOf, translation } from '@keelson/protocol';
import { type Command, Help, type HelpConfiguration } from 'commander';

const words = defineMessages('cli.help', {
  usage: 'Usage:',
  arguments: 'Arguments:',
  options: 'Options:',
  commands: 'Commands:',
  unknownCommand: "error: unknown command '{name}'",
  unknownOption: "error: unknown option '{name}'",
  missingArgument: "error: missing required argument '{name}'",
  missingValue: "error: option '{name}' argument missing",
  badValue: "error: option '{name}' argument '{value}' is invalid.",
  badArgument: "error: command-argument value '{value}' is invalid for argument '{name}'.",
  tooMany: "error: too many arguments for '{name}'. Expected {expected} but got {got}.",
  allowed: 'Allowed choices are {choices}.',
  didYouMean: '(Did you mean {names}?)',
});

const TITLES: Record<string, () => Message> = {
  'Usage:': words.usage,
  'Arguments:': words.arguments,
  'Options:': words.options,
  'Commands:': words.commands,
};

/** Commander has no ids for its errors, so they are known by their English. */
const ERRORS: [RegExp, (values: never) => Message][] = [
  [/error: unknown command '(?<name>.*)'/, words.unknownCommand],
  [/error: unknown option '(?<name>.*)'/, words.unknownOption],
  [/error: missing required argument '(?<name>.*)'/, words.missingArgument],
  [/error: option '(?<name>.*)' argument missing/, words.missingValue],
  [/error: option '(?<name>.*)' argument '(?<value>.*)' is invalid\./, words.badValue],
  [/error: command-argument value '(?<value>.*)' is invalid for argument '(?<name>.*?)'\./, words.badArgument],
  [/error: too many arguments for '(?<name>.*)'\. Expected (?<expected>\d+) \w+ but got (?<got>\d+)\./, words.tooMany],
  [/Allowed choices are (?<choices>.*)\./, words.allowed],
  [/\(Did you mean (?:one of )?(?<names>.*)\?\)/, words.didYouMean],
];

export const usageError = (english: string): string =>
  presentLanguage() === 'en'
    ? english
    : ERRORS.reduce(
        (text, [form, say]) => text.replace(form, (...found) => textOf(say(found.at(-1) as never))),
        english,
      );

export const helpText = (english: string): string => translation(english) ?? english;

/**
 * What a line may not break within. Chinese and Japanese have no spaces, so there it is a character or a word in
 * katakana, with the kana and the punctuation that cling to it.
 */
const UNBROKEN =
  /\s*[（「]*(?:[\u30a1-\u30fa\u30fc]+|[^\s\u3000-\u9fff\uff00-\uffef]+|\S)[\u3041-\u309f]*[、。，：；？！・）」]*/g;

function wrap(text: string, width: number): string {
  const lines: string[] = [];
  for (const given of text.split(/\r?\n/)) {
    let line = '';
    for (const piece of given.match(UNBROKEN) ?? []) {
      const fits = line === '' || displayWidth(line + piece) <= width;
      if (!fits) lines.push(line);
      line = fits ? line + piece : piece.trimStart();
    }
    lines.push(line);
  }
  return lines.join('\n');
}

/** In fewer columns than this, commander too leaves the wrapping to the terminal. */
const MIN_COLUMNS = 40;

/** The top level's commands come before its options, in groups. */
function formatHelp(this: Help, command: Command, helper: Help): string {
  const plain = Help.prototype.formatHelp.call(this, command, helper);
  if (command.parent) return plain;
  const left = new Map(helper.visibleCommands(command).map((each) => [each.name(), each]));
  const width = Math.max(...[...left.keys()].map(({ length }) => length));
  const section = (heading: Message, names: string[]): string[] => {
    const items = names.flatMap((name) => {
      const listed = left.get(name);
      if (!listed || !left.delete(name)) return [];
      const family = listed.description() ? undefined : FAMILY_SUMMARIES[name];
      const summary = family ? textOf(family()) : helpText(helper.subcommandDescription(listed));
      return helper.formatItem(name, width, summary, helper);
    });
    return items.length > 0 ? [[textOf(heading), ...items].join('\n')] : [];
  };
  const groups = COMMAND_GROUPS.flatMap(([heading, names]) => section(heading(), names.split(' ')));
  const [usage, description, options] = plain.split('\n\n');
  return `${[usage, description, ...groups, ...section(OTHER_COMMANDS(), [...left.keys()]), options].join('\n\n')}\n`;
}

export const HELP: HelpConfiguration = {
  formatHelp,
  sortSubcommands: true,
  subcommandTerm: (command) => command.name(),
  displayWidth,
  boxWrap: (text, width) => (width < MIN_COLUMNS ? text : wrap(text, width)),
  styleTitle: (title) => textOf(TITLES[title]?.() ?? title),
  // Commander puts an option's choices and default after its description.
  styleDescriptionText: (text) => text.replace(/^[\s\S]*?(?=( \((choices|default): .*\))?$)/, helpText),
};

/** Every description in a command's help and its subcommands', for the translators. */
export function descriptionsIn(command: Command): string[] {
  const help = command.createHelp();
  const parts = [...command.registeredArguments, ...help.visibleOptions(command)];
  return [
    command.description(),
    ...parts.map(({ description }) => description),
    ...command.commands.flatMap(descriptionsIn),
  ].filter(Boolean);
}
