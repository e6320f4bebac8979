// Takes one step out of a file that may have been edited since.

import { onlyLineEndOf } from '@keelson/workspace';
import { mergeThreeWay } from '@keelson/workspace/merge';
import type { FileVersion } from '@keelson/workspace/write-journal';

type File = NonNullable<FileVersion>;

const BOM = '\xef\xbb\xbf';

const sameMode = (one: File, other: File): boolean =>
  one.kind === other.kind && (one.mode === undefined || other.mode === undefined || one.mode === other.mode);

export const same = (one: FileVersion, other: FileVersion): boolean =>
  one && other ? sameMode(one, other) && one.bytes.equals(other.bytes) : one === other;

const isText = ({ kind, bytes }: File): boolean => kind !== 'link' && !bytes.includes(0);

/** Git's settings or the user's editor may have changed the line ends or the BOM. That is no edit of every line. */
function restyling(after: File, now: File): (version: File) => File {
  const [from, to] = [after.bytes.toString('latin1'), now.bytes.toString('latin1')];
  const [was, is] = [onlyLineEndOf(from), onlyLineEndOf(to)];
  return (version) => {
    let text = version.bytes.toString('latin1');
    if (was && is && was !== is) text = text.replace(/\r?\n/g, is);
    if (from.startsWith(BOM) !== to.startsWith(BOM)) {
      text = (to.startsWith(BOM) ? BOM : '') + (text.startsWith(BOM) ? text.slice(BOM.length) : text);
    }
    return { ...version, bytes: Buffer.from(text, 'latin1') };
  };
}

/** `version` with the line ends of `model`. Undefined when it has them already. */
export function withLineEndsOf(model: File, version: File): File | undefined {
  if (!isText(model) || !isText(version)) return undefined;
  const text = version.bytes.toString('latin1');
  const [was, is] = [onlyLineEndOf(text), onlyLineEndOf(model.bytes.toString('latin1'))];
  return was && is && was !== is ? { ...version, bytes: Buffer.from(text.replace(/\r?\n/g, is), 'latin1') } : undefined;
}

/** `now` without the change from `before` to `after`. Undefined when a later edit overlaps that change. */
export function withoutStep(
  now: FileVersion,
  step: { before: FileVersion; after: FileVersion },
  scratch: string,
): FileVersion | undefined {
  if (same(step.before, step.after) || same(now, step.before)) return now;
  if (same(now, step.after)) return step.before;
  if (!now || !step.after || (now.kind === 'link') !== (step.after.kind === 'link')) return undefined;

  const allText = isText(now) && isText(step.after) && (!step.before || isText(step.before));
  const restyle = allText ? restyling(step.after, now) : (version: File) => version;
  const [after, before] = [restyle(step.after), step.before && restyle(step.before)];
  if (!before) return now.bytes.equals(after.bytes) ? null : undefined;
  // The mode goes back only if the step changed it and nobody has since.
  const { kind, mode } = before.kind === 'link' || (sameMode(now, after) && !sameMode(before, after)) ? before : now;
  if (now.bytes.equals(after.bytes)) return { kind, mode, bytes: before.bytes };
  if (before.bytes.equals(after.bytes) && before.kind !== 'link') return { kind, mode, bytes: now.bytes };
  const merged = allText ? mergeThreeWay(after.bytes, now.bytes, before.bytes, scratch) : undefined;
  return merged?.clean ? { kind, mode, bytes: merged.bytes } : undefined;
}
