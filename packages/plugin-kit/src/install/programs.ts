export { programOnPath } from '@keelson/workspace/programs';

/** For `spawn`: Windows starts an npm shim only through its shell. The arguments must be plain words. */
export const launchOf = (program: string): { file: string; shell: boolean } =>
  /\.(cmd|bat)$/i.test(program) ? { file: `"${program}"`, shell: true } : { file: program, shell: false };
