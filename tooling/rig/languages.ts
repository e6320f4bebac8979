import { speech } from '../../packages/protocol/src/index.ts';
import { catalogues, LANGUAGES } from '../scripts/phrases.mjs';

/** Gives this test file the translations that the command has. Without them, everything in the process is English. */
export function withTranslations(): void {
  const all = catalogues();
  Object.assign(speech(), { languages: LANGUAGES, catalogue: (language: string) => all[language] });
}
