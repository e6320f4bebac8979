// The examiner's brief. It is for a model, so it is English.
import { posix } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { isTestOf, isTestProgram, redact } from '@keelson/workspace';
import type { Subject } from './subject.ts';

/** A host cuts a command's output at about 30,000 characters. */
const MAX_DIFF_CHARS = 18_000;
const MAX_WORDS_CHARS = 7_000;

const TASK = `You are the examiner. Another agent says that the change below does what the user asked. Try to show, with one test, that it does not.

- Take the user's words part by part, and read the code around the change. Look for a part that was left out, for another input of the same kind as the user's example, and for another place with the same fault.
- Test only what the user asked for, or what their words plainly imply. Where they are silent, the worker is free.
- Finding nothing is a good result. A false objection costs the user time.
- Change no file. Keelson runs your test in a copy, and your objection counts only if the test fails there.`;

const form = (path: string): string => `path: ${path}
quote: |
  the user's exact words that are not met
code: |
  the whole test file`;

const HOW = {
  shell: (path: string) => `Hand the test in as YAML. You may try several.

keelson examine test <<'EOF'
${form(path)}
EOF

If you have no test to try, run \`keelson examine none\`.`,
  reply: (path: string) => `End your reply with the test, in this form:

~~~~yaml
${form(path)}
~~~~

If you have no test to try, end it with the line NO OBJECTION.`,
};

const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most)}\n[The rest is cut.]` : text.trimEnd();

/** The project's test that is nearest the change. */
function modelTest({ paths }: Subject, workspace: Workspace): string | undefined {
  const tests = workspace.files().filter(isTestProgram);
  return (
    tests.find((test) => paths.includes(test)) ??
    tests.find((test) => paths.some((path) => isTestOf(test, path))) ??
    tests.find((test) => paths.some((path) => posix.extname(path) === posix.extname(test)))
  );
}

/** A name that the runner collects as it does the model's. */
function besides(test: string): string {
  const [folder, name] = [posix.dirname(test), posix.basename(test)];
  return posix.join(folder, /^test/i.test(name) ? name.replace(/(?=\.)/, '_examined') : `examined_${name}`);
}

export function briefOn(subject: Subject, workspace: Workspace, answer: keyof typeof HOW): string {
  const { words, base, paths } = subject;
  const diff = workspace.patch(base, workspace.revert(base, workspace.snapshot(), new Set(paths))).toString();
  const model = modelTest(subject, workspace);
  const files = diff.length > MAX_DIFF_CHARS ? `\nThe changed files: ${paths.slice(0, 50).join(', ')}` : '';
  return [
    TASK,
    `## The user's words\n${cut(words.join('\n\n'), MAX_WORDS_CHARS)}`,
    `## The change\n${cut(redact(diff), MAX_DIFF_CHARS)}${files}`,
    `## Your answer\n${model ? `Write the test in a new file, in the manner of ${model}. ` : ''}${HOW[answer](model ? besides(model) : 'a new test file')}`,
  ].join('\n\n');
}
