import picomatch from 'picomatch';

/** Matches as an ignore file does: a folder stands for all within it, and only a leading `/` ties it to the top. */
export function globMatcher(pattern: string): (path: string) => boolean {
  const bare = pattern.replace(/^\.?\/+|\/+$/g, '');
  if (bare === '' || bare === '.') return () => true;
  const whole = pattern.startsWith('/') ? bare : `**/${bare}`;
  return picomatch([whole, `${whole}/**`], { dot: true, nonegate: true });
}
