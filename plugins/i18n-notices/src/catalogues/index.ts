import { type Catalogue, english } from '../messages.ts';
import { japanese } from './ja.ts';
import { korean } from './ko.ts';
import { simplifiedChinese } from './zh-cn.ts';

export interface Language {
  /** What a config, a flag or a locale may call it, in lower case and without a region. */
  names: string[];
  catalogue: Catalogue;
  /** Between the items of a list, before its last item, between sentences, and after one. */
  marks: { comma: string; and: string; space: string; stop: string };
}

export const LANGUAGES = {
  en: { names: ['en', 'english'], catalogue: english, marks: { comma: ', ', and: ' and ', space: ' ', stop: '.' } },
  'zh-CN': {
    names: ['zh', 'chinese', '中文', '简体中文'],
    catalogue: simplifiedChinese,
    marks: { comma: '、', and: ' 和 ', space: '', stop: '。' },
  },
  ja: {
    names: ['ja', 'japanese', '日本語'],
    catalogue: japanese,
    marks: { comma: '、', and: '、', space: '', stop: '。' },
  },
  ko: {
    names: ['ko', 'korean', '한국어'],
    catalogue: korean,
    marks: { comma: ', ', and: ', ', space: ' ', stop: '.' },
  },
} satisfies Record<string, Language>;

export type Tag = keyof typeof LANGUAGES;
