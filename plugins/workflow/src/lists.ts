import { type Text, textOf } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { presentLanguage } from '@keelson/protocol';

const MOST_NAMED = 3;

export const joined = (items: Text[]): string =>
  items.map(textOf).join(/^(zh|ja)/.test(presentLanguage()) ? '、' : ', ');

/** The first few paths. */
export const named = (paths: string[]): string =>
  joined([...paths.slice(0, MOST_NAMED).map((path) => oneLine(path, 80)), ...(paths.length > MOST_NAMED ? ['…'] : [])]);
