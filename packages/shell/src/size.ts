// Parsing costs by the piece of syntax, not by the byte: a megabyte of heredoc is quick, and one of `a|a|a` is not.
const MOST_PIECES = 40_000;
const MOST_OPENINGS = 2000;

function countOf(text: string, pattern: RegExp, most: number): number {
  let count = 0;
  while (count <= most && pattern.test(text)) count++;
  return count;
}

/** The text without heredoc bodies, but for what a shell expands in them. */
function withoutBodies(text: string): string {
  const opener = /<<-? ?(['"\\]?)(\w{1,64}).*/g;
  let [kept, from] = ['', 0];
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const end = text.indexOf(`\n${match[2]}`, opener.lastIndex);
    if (end < 0) break;
    const expanded = match[1] ? '' : text.slice(opener.lastIndex, end).replace(/[^$`(]+/g, '');
    kept += text.slice(from, opener.lastIndex) + expanded;
    from = opener.lastIndex = end;
  }
  return kept + text.slice(from);
}

export function isTooIntricate(text: string): boolean {
  if (text.length <= MOST_OPENINGS) return false;
  const syntax = withoutBodies(text);
  return (
    countOf(syntax, /\s+|[^\w\s./]/g, MOST_PIECES) > MOST_PIECES ||
    countOf(syntax, /\$[({]/g, MOST_OPENINGS) > MOST_OPENINGS
  );
}
