packages:
  - apps/*
  - packages/*
  - plugins/*
  - tooling

# Development tools are declared once, in tooling/, so that npm installs none of them with the root package.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@types/node"
  - esbuild
  - fast-check
  - turbo
  - typescript
  - vitest

# Nothing here needs an install script.
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract

catalog:
  jsonc-parser: ^3.3.1
  yaml: ^2.9.1
  zod: ^4.6.7
