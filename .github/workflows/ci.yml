name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Lint and every test, with the slow ones and no skip.
  whole:
    runs-on: ubuntu-latest
    container: { image: "node:20-bookworm", options: --privileged } # Codex's sandbox makes namespaces.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  # What a contributor runs. A test that needs a missing program skips, and says so.
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm start
      - run: npm test
