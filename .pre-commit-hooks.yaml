# Both hooks call the `keelson` on the PATH, the same one that governs the agent.
- id: keelson-review
  name: keelson review
  description: Reviews what is staged for tests made to pass. Runs no project code.
  entry: keelson check --staged --no-verify
  language: system
  pass_filenames: false
  always_run: true

- id: keelson-check
  name: keelson check
  description: Reviews what is staged, and runs the project's checks on it.
  entry: keelson check --staged
  language: system
  pass_filenames: false
  always_run: true
