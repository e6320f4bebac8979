import { calledTests, governsCalledTests } from './called-tests.ts';
import type { Language } from './language.ts';

export const javascript: Language = {
  testsIn: calledTests,
  governs: governsCalledTests,
  discovery(path) {
    if (/([._-](test|spec|cy|e2e|test-d)|(^|\/)test(-[^/]+)?)\.[cm]?[jt]sx?$/i.test(path)) return 'name';
    return /(^|\/)(tests?|__tests__|specs?|e2e|\w+[_-]tests?)\//i.test(path) ? 'folder' : undefined;
  },
};
