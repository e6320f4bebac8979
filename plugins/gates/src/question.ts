// Whether an agent's last words wait for the user. "Done! Shall I commit?" does not: it reports the work as finished.

const CLAIM =
  /\b(done|finished|completed?|fixed|implemented|resolved|all set|tests? (now |all |are )?pass(es|ed|ing)?|i(['’]ve| have) (now |successfully )?(added|updated|made|changed|created|removed))\b|完成|修复了|已修复|搞定|通过了|完了|修正しました|완료|수정했습니다/gi;
/** What makes a claim's word no claim, when it comes just before. */
const HEDGE =
  /(\b(not|never|until|once|when|before|after|if|be|half|partly|partially|to|can|should|will)\b|n['’]t|[未没不能再]有?)\s*(\S+\s+){0,2}$|\b(a|the) $/i;
const ASKS =
  /[?？](?![\w=&.])|\b(please (confirm|choose|pick|clarify|provide|tell me)|let me know (which|whether|what|how)|i need (you to|your|to know))\b|请(确认|选择|告诉|提供)|(教えて|選んで|確認して)ください|알려 ?주세요/i;
const PLEASANTRY = /[^.!?\n]*\b(anything else|any (other )?questions)\b[^.!?\n]*\?/gi;

const OFFER =
  /[^.!?\n]*\b(want me to|like me to|shall i|should i|ready to)( now)? (commit|push|open a|create a pr)\b[^.!?\n]*\?/gi;

const proseOf = (reply: string): string => reply.slice(-8_000).replace(/```[\s\S]*?```|`[^`\n]*`/g, '');

export function claimsDone(reply: string): boolean {
  const prose = proseOf(reply);
  const leadUpTo = (at: number): string =>
    prose
      .slice(Math.max(0, at - 40), at)
      .split(/[.!\n]/)
      .at(-1) ?? '';
  return [...prose.matchAll(CLAIM)].some(({ index }) => !HEDGE.test(leadUpTo(index)));
}

export function asksTheUser(reply: string): boolean {
  // A question is often followed by its options.
  const ending = proseOf(reply)
    .trim()
    .split(/\n\s*\n/)
    .slice(-2)
    .join('\n')
    .slice(-1_500);
  return ASKS.test(ending.replace(PLEASANTRY, '').replace(OFFER, '')) && !claimsDone(reply);
}
