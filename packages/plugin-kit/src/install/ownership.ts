// A file that Keelson writes whole ends in a seal: its owner, and the hash of the rest. So any machine can tell, with no
// record of its own, that the file is Keelson's and that nobody has edited it since.
import { extname } from 'node:path';
import type { HostEdit, HostFile } from '@keelson/contracts/kernel';
import { sha256 } from '@keelson/workspace';

const COMMENTS: Record<string, [open: string, close: string]> = {
  '.md': ['<!-- ', ' -->'],
  '.mdc': ['<!-- ', ' -->'],
  '.js': ['// ', ''],
  '.mjs': ['// ', ''],
};
const SEAL = /^(?:<!--|#|\/\/) keelson:owned v1 (\S+) ([0-9a-f]{16})(?: -->)?$/m;

/** Git and editors change line ends and trailing blank lines, which is no edit. */
const digestOf = (text: string): string => sha256(text.replaceAll('\r\n', '\n').trimEnd()).slice(0, 16);

export function seal(path: string, text: string, owner: string): string {
  const [open, close] = COMMENTS[extname(path)] ?? ['# ', ''];
  return `${text.trimEnd()}\n\n${open}keelson:owned v1 ${owner} ${digestOf(text)}${close}\n`;
}

/** Undefined for a file that Keelson did not write. */
export function sealOf(text: string): { owner: string; intact: boolean } | undefined {
  const [line, owner, digest] = SEAL.exec(text) ?? [];
  return line && owner ? { owner, intact: digestOf(text.replace(line, '')) === digest } : undefined;
}

/** For a file in a folder that is Keelson's alone, which needs no seal. */
export const wholeFile = ({ path, text }: HostFile): HostEdit => ({
  path,
  own: true,
  edit: () => text,
  revert: () => '',
});
