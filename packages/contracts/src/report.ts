import type { Text } from '@keelson/protocol';
import { defineService, type RunView } from './kernel/plugin.ts';

export interface ReportSection {
  title: Text;
  /** Plain words. `detail` is shown under `text`, and backticks mark code in both. */
  items: { text: Text; detail?: Text; tone?: 'good' | 'warn' | 'bad' }[];
}

/** Any plugin may provide it, to add to a run's report. A section with no items is left out. */
export const ReportSections = defineService<{ of(run: RunView): ReportSection[] }>('keelson.dev/reportSections/v1');
