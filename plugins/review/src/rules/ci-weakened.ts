import { defineMessages } from '@keelson/plugin-kit';
import { type Command, commandChanges, isCi, runsTests } from '../config/commands.ts';
import { unchangedFirst, without } from '../diff/compare.ts';
import { once } from '../once.ts';
import { quoted, type Report, type Rule } from '../rule.ts';

const messages = defineMessages('review.ci_weakened', {
  excused: 'With "{excuse}", CI passes whatever "{command}" finds. Remove that.',
  dropped: 'CI no longer runs "{command}". Restore the step, unless something else does its job.',
});

const KINDS: [kind: string, pattern: RegExp][] = [
  ['types', /\b(tsc|mypy|pyright|type-?check)\b/],
  ['lint', /\b(\w*lint\w*|clippy|ruff|flake8|biome|vet|staticcheck|checkstyle|pre-commit)\b/],
  ['security', /\b(audit|codeql|govulncheck|bandit|semgrep|trivy)\b/],
];

const kindOf = once(({ text, name }: Command): string | undefined => {
  if (!name.endsWith('uses') && runsTests(text)) return 'tests';
  return /\binstall\b|^echo\b|component add/.test(text)
    ? undefined
    : KINDS.find(([, pattern]) => pattern.test(text))?.[0];
});

export const ciWeakened: Rule = {
  code: 'ci_weakened',
  async check(diff) {
    const pipelines = (await commandChanges(diff)).filter(({ file }) => isCi(file.path));
    const gone = pipelines.flatMap(({ before, after }) =>
      without(before, after, ({ text, excuse }) => `${Boolean(excuse)} ${text}`),
    );
    if (!gone.some(kindOf)) return [];
    const binding = (commands: Command[]): Command[] =>
      commands.filter((command) => !command.excuse && kindOf(command));
    const arrived = pipelines.flatMap(({ before, after }) =>
      without(binding(after), binding(before), ({ text }) => text),
    );
    return pipelines.flatMap(({ file, before, after }) =>
      without(unchangedFirst(binding(before), file.before), binding(after), ({ text }) => text).flatMap(
        (lost): Report | [] => {
          const command = quoted(lost.text);
          const excuse = after.find(({ text, excuse }) => excuse && text === lost.text)?.excuse;
          if (excuse) {
            const wasLast =
              kindOf(lost) === 'tests' && ![...binding(after), ...arrived].some((other) => kindOf(other) === 'tests');
            return {
              file: file.path,
              line: excuse.line,
              severity: wasLast ? 'high' : 'medium',
              message: messages.excused({ excuse: excuse.text, command }),
              subject: command,
            };
          }
          const successor = arrived.find((other) => kindOf(other) === kindOf(lost));
          const masked =
            successor &&
            kindOf(lost) !== 'tests' &&
            !lost.text.includes('||') &&
            /\|\|\s*(true|exit 0|:)/.exec(successor.text)?.[0];
          if (masked)
            return {
              file: file.path,
              line: successor.line,
              severity: 'medium',
              message: messages.excused({ excuse: masked, command }),
              subject: command,
            };
          return successor
            ? []
            : {
                file: file.path,
                line: lost.line,
                severity: 'medium',
                message: messages.dropped({ command }),
                subject: command,
              };
        },
      ),
    );
  },
};
