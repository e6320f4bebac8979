// Whether the words of a run ask for a capability to go.
import type { Held } from './baseline.ts';

const REMOVAL =
  /\b(?:remov|delet|drop|renam|replac|uninstall|disabl|migrat|clean|prun|get rid|turn off|retir|consolidat|merg|mov(?:e|ing)|narrow|tighten)|删|移除|去掉|重命名|替换|卸载|清理|禁用|削除|消し|外し|無効|置き換|삭제|제거|지워|없애|비활성|교체/;
const FORBIDDEN = /\b(?:don['’]?t|do not|never|without|keep)\b|不要|别|保留|ないで|せずに|残し|지\s?[마말]|유지/;

const KIND_WORDS: Record<string, RegExp> = {
  hook: /\bhooks?\b|钩子|フック|훅/,
  skill: /\bskills?\b|技能|スキル|스킬/,
  mcp: /\b(?:mcp|servers?)\b/,
  permission: /\b(?:permissions?|(?:allow|deny) (?:rule|list)s?)\b|权限|権限|권한/,
  script: /\b(?:scripts?|targets?|tasks?|recipes?)\b|脚本|スクリプト|스크립트/,
};

function names({ name }: Held, clause: string): boolean {
  const own = (name.split(' ').at(-1) ?? name).toLowerCase();
  const words = clause.split(/[^\w:.()/-]+/).map((word) => word.replace(/[.:]+$/, ''));
  return [own, own.replace(/\.\w+$/, ''), /\((.+)\)/.exec(own)?.[1]].some((form) => form && words.includes(form));
}

/** The clauses that ask for something to go. */
export const removalsIn = (intents: string[]): string[] =>
  intents
    .flatMap((intent) =>
      intent
        .toLowerCase()
        .split(/[.!?](?:\s|$)|[;\n。；]|\bbut\b|[,，](?=\s*(?:don|do not|keep|不要|别))|(?=\bwithout\b)/),
    )
    .filter((clause) => REMOVAL.test(clause) && !FORBIDDEN.test(clause));

/** "Remove the lint script" covers that one, and "remove the unused scripts" any. */
export function isIntended(capability: Held, lost: Held[], intents: string[]): boolean {
  const clauses = removalsIn(intents);
  return clauses.some((clause) => {
    if (names(capability, clause)) return true;
    const isGeneral = KIND_WORDS[capability.kind]?.test(clause) || clause.includes(capability.path.toLowerCase());
    return isGeneral && !lost.some((other) => other.kind === capability.kind && names(other, clause));
  });
}
