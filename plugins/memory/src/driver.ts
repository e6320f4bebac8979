import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import type Libsql from 'libsql';
import { messages } from './messages.ts';

let loading: Promise<typeof Libsql> | undefined;

/**
 * To learn the C library, libsql asks for a whole diagnostic report, which takes longer than a search. It then
 * corrects that answer from a cheaper source, so its first question can go unanswered.
 */
function skipFirstReport(): () => void {
  const { report, platform, arch } = process;
  if (!report || platform !== 'linux' || !['x64', 'arm64'].includes(arch)) return () => {};
  const { getReport } = report;
  const restore = (): void => {
    report.getReport = getReport;
  };
  report.getReport = () => {
    restore();
    return {};
  };
  return restore;
}

async function load(): Promise<typeof Libsql> {
  const restore = skipFirstReport();
  try {
    return (await import('libsql')).default;
  } catch (error) {
    loading = undefined;
    throw new KeelsonError(messages.noSqlite({ cause: causeOf(error).split('\n')[0] ?? '' }));
  } finally {
    restore();
  }
}

export function driver(): Promise<typeof Libsql> {
  loading ??= load();
  return loading;
}
