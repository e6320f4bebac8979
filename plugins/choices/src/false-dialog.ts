// Whether an agent's words say that the user was shown a dialog, or answered in one.

const TOOL = /AskUserQuestion|request_user_input/;
const DIALOG =
  /\b(dialog(ue)?|pop-?up|(choice|selection|question) (panel|prompt|menu))\b|弹窗|对话框|选择面板|ダイアログ|대화 ?상자|팝업/i;
const SHOWN =
  /\b(I|we)(['’]ve| have)? (already )?(showed|shown|presented|displayed|opened|asked you|used)\b|\byou(['’]ve| have)? (chose|chosen|selected|picked|confirmed|approved|dismissed)\b|\b(was (shown|displayed|presented|dismissed)|returned (empty|nothing|no)|timed out|did(n['’]t| not) return)\b|已(弹出|显示|展示)|[你您].{0,12}选择了|没有返回|表示しました|選択されました|표시했습니다|선택하셨/i;
const DENIED =
  /\b(no|never|cannot|can['’]t|could ?n['’o]t|unable|unavailable|not available|instead of|in place of|if|when)\b.{0,40}\b(dialog|pop-?up|AskUser|request_user)|\b(is|was|it['’]s)( not|n['’]t| un) ?available|无法|不可用/i;

/**
 * An agent that works on a user interface speaks of dialogs too. So while no choice `waits`, only a claim to have asked
 * the user with the host's own tool counts.
 */
export function claimsDialog(reply: string, waits: boolean): boolean {
  return reply
    .slice(-8_000)
    .replace(/```[\s\S]*?```/g, '')
    .split(/[.!?]\s|[\n。！？]/)
    .some((sentence) => {
      const isAboutOne = waits
        ? TOOL.test(sentence) || DIALOG.test(sentence)
        : TOOL.test(sentence) && /\byou\b|[你您]/i.test(sentence);
      return isAboutOne && SHOWN.test(sentence) && !DENIED.test(sentence);
    });
}
