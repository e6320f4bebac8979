import type { GraphSyntax } from '@keelson/contracts/graphify';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { c } from './c.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import { markdown } from './markdown.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';
import { shell } from './shell.ts';

export const BUILT_IN: GraphLanguage[] = [javascript, python, go, rust, java, c, csharp, ruby, php, shell, markdown];

const EXTENSION = /[^/]\.(\w+)$/;
const INTERPRETER = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*|\S*\/)([a-z]+)/;

/** The first of `languages` that reads the file. Without an extension, only the text can tell. */
export function syntaxOf(
  languages: GraphLanguage[],
  path: string,
  text = '',
): { language: GraphLanguage; syntax: GraphSyntax } | undefined {
  const extension = EXTENSION.exec(path)?.[1]?.toLowerCase();
  const program = extension ? undefined : INTERPRETER.exec(text)?.[1];
  for (const language of languages) {
    const syntax = language.syntaxes.find(({ extensions, interpreters }) =>
      extension ? extensions.includes(extension) : program && interpreters?.includes(program),
    );
    if (syntax) return { language, syntax };
  }
  return undefined;
}
