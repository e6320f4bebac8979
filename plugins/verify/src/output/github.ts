// Workflow commands, which GitHub Actions shows as annotations on a pull request.
import { textOf } from '@keelson/plugin-kit';
import { termFor } from '@keelson/plugin-kit/text';
import { annotationsOf } from './annotations.ts';
import { type Result, summaryOf, words } from './result.ts';

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Text from the project appears only inside a command, escaped, so that it can never start one. */
export function github(result: Result): string {
  const lines = annotationsOf(result).map(({ code, level, message, file, line, accepted }) => {
    const properties = [
      file && `file=${property(file)}`,
      file && line && `line=${line}`,
      `title=${property(`Keelson ${code}`)}`,
    ];
    const command = accepted !== undefined || level === 'note' ? 'notice' : level;
    const text = accepted === undefined ? message : `${message} (${textOf(words.accepted({ reason: accepted }))})`;
    return `::${command} ${properties.filter(Boolean).join(',')}::${data(text)}`;
  });
  const unexplained =
    result.evidence.length === 0 && result.reason ? [`::notice title=Keelson::${data(result.reason)}`] : [];
  const problems = result.problems.map((problem) => `::warning title=Keelson::${data(problem)}`);
  return [...lines, ...problems, ...unexplained, `${termFor(result.verdict)}: ${summaryOf(result)}`].join('\n');
}
