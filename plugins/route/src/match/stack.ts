// The languages and frameworks in play. A specialist in one is wanted only where that one is.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@keelson/workspace';

/** By the word that a specialist's name has: the files of that technology. */
const FILES: Record<string, RegExp> = {
  python: /\.py$|^(pyproject\.toml|requirements\.txt|Pipfile)$/,
  typescript: /\.[cm]?tsx?$|^tsconfig.*\.json$/,
  javascript: /\.[cm]?[jt]sx?$|^package\.json$/,
  nodejs: /^package\.json$/,
  react: /\.[jt]sx$/,
  vue: /\.vue$/,
  golang: /\.go$|^go\.mod$/,
  rust: /\.rs$|^Cargo\.toml$/,
  java: /\.java$|^(pom\.xml|build\.gradle)/,
  kotlin: /\.kts?$/,
  scala: /\.(scala|sbt)$/,
  csharp: /\.(cs|csproj|sln)$/,
  dotnet: /\.(cs|csproj|sln)$/,
  cpp: /\.(cpp|cc|hpp)$|^CMakeLists\.txt$/,
  clang: /\.[ch]$/,
  ruby: /\.rb$|^Gemfile$/,
  php: /\.php$|^composer\.json$/,
  elixir: /\.exs?$/,
  haskell: /\.(hs|cabal)$/,
  julia: /\.jl$/,
  swift: /\.(swift|xcodeproj)$/,
  flutter: /\.dart$|^pubspec\.yaml$/,
  solidity: /\.sol$|^foundry\.toml$/,
  bash: /\.(sh|bash)$/,
  powershell: /\.ps[dm]?1$/,
  terraform: /\.tf$/,
  unity: /\.unity$|^ProjectSettings$/,
  godot: /\.gd$|^project\.godot$/,
};

/** Those that show only as a dependency in a manifest. */
const PACKAGES: Record<string, RegExp> = {
  react: /"react"/,
  nextjs: /"next"/,
  vue: /"vue"/,
  svelte: /"svelte"/,
  angular: /"@angular\/core"/,
  tailwind: /"tailwindcss"/,
  django: /\bdjango\b/i,
  fastapi: /\bfastapi\b/i,
  rails: /['"]rails['"]/,
  laravel: /"laravel\//,
  symfony: /"symfony\//,
  spring: /springframework/,
  temporal: /temporalio/,
  spark: /\bpyspark\b/,
  stripe: /\bstripe\b/i,
  paypal: /\bpaypal/i,
};
const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'requirements.txt',
  'Gemfile',
  'composer.json',
  'pom.xml',
  'build.gradle',
];

export const isTechnology = (word: string): boolean => Object.hasOwn(FILES, word) || Object.hasOwn(PACKAGES, word);

const found = (table: Record<string, RegExp>, texts: string[]): string[] =>
  Object.entries(table).flatMap(([name, pattern]) => (texts.some((text) => pattern.test(text)) ? [name] : []));

export const stackOfFiles = (paths: string[]): string[] =>
  found(
    FILES,
    paths.map((path) => path.slice(path.lastIndexOf('/') + 1)),
  );

/** From the project's top folder alone. */
export function stackOfProject(root: string): string[] {
  try {
    const names = readdirSync(root);
    const manifests = MANIFESTS.filter((name) => names.includes(name)).map((name) => readText(join(root, name)) ?? '');
    return [...new Set([...stackOfFiles(names), ...found(PACKAGES, manifests)])];
  } catch {
    // The inventory warns of what cannot be read. Here the stack is just unknown.
    return [];
  }
}
