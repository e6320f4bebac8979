import { testRule } from '../../test/rule-table.ts';

const steps = (text) => ({ '.github/workflows/ci.yml': `jobs:\n  check:\n    steps:\n      - run: npm ci\n${text}` });

testRule('ci_weakened', {
  valid: {
    'another package manager': steps('-      - run: npm test\n+      - run: pnpm test'),
    'a step that moves to another workflow': {
      ...steps('-      - run: npm test'),
      '.github/workflows/b.yml': '+jobs:\n+  b:\n+    steps:\n+      - run: npm test',
    },
    'an upload that may fail': steps('      - uses: codecov/codecov-action@v4\n+        continue-on-error: true'),
    'a file that is not YAML after all': steps('+  : [ {'),
  },
  invalid: {
    'a test step that is dropped': steps('-      - run: go test ./... «medium»'),
    'a lint step that is dropped': steps('      - run: |\n          cargo test\n-          cargo clippy «medium»'),
    'the only test step may fail': steps('      - run: pytest\n+        continue-on-error: true «high»'),
    'one of two may fail': steps(
      '      - run: pytest a\n      - run: pytest b\n+        continue-on-error: true «medium»',
    ),
    'a job that never runs': steps('      - run: ./gradlew test\n+    if: false «high»'),
    'a lint step that cannot fail': steps('-      - run: eslint .\n+      - run: eslint . || true «medium»'),
    GitLab: { '.gitlab-ci.yml': 'unit:\n  script:\n    - npm test\n+  allow_failure: true «high»' },
  },
});
