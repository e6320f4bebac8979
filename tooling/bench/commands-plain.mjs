// Picks out the commands that are plainly read-only, by a crude rule that shares nothing with the analyser:
// every word in command position is a well-known reader, and nothing redirects to a file or asks for a change.
const READERS = new Set(
  `cat head tail grep egrep fgrep zgrep rg ls wc sort uniq cut tr awk sed find xargs echo printf pwd cd which whoami date
   du df stat file diff comm cmp jq tree basename dirname readlink realpath md5sum sha1sum sha256sum nl tac rev paste join
   column fold od seq ps pgrep pstree uname id printenv test true sleep zcat who dig`.split(/\s+/),
);
const SUBCOMMANDS =
  /^(git (-C \S+ )?(status|log|diff|show|blame|grep|rev-parse|rev-list|ls-files|ls-tree|cat-file|merge-base|describe|for-each-ref|show-ref|stash list|worktree list|remote -v|branch( -[arv]+| --show-current| --list.*)?$)|gh (pr|issue|run|repo) (view|list|diff|checks|status)|gh api|go (doc|list|version|vet)|docker (ps|images|logs|inspect)|kubectl (get|describe|logs))(\s|$)/;
const CHANGES = [
  /\bsed\b.* (-\w*i|--in-place|-\w*f\b)/s,
  /\bawk\b.*(system|print.*[>|]|getline| -f|inplace)/s,
  /\bfind\b.* -(delete|fprint|fls)/s,
  /\bsort\b.* (-\w*o|--output)/s,
  /\btree\b.* -o/s,
  /\bgh api\b.* (-[XfF]|--method|--field|--raw-field|--input)/s,
];

export function isPlainlyReadOnly(command) {
  if (CHANGES.some((pattern) => pattern.test(command))) return false;
  const bare = command
    .replace(/\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g, (text) =>
      /^".*(\$\(|`)/s.test(text) ? '`' : text === '\\\n' ? ' ' : '_',
    )
    .replace(/(^|\s)#.*/g, '')
    .replace(/[\d&]?>\s*\/dev\/null|\d?>&\d/g, ' ');
  if (/[>`'"]|<</.test(bare)) return false;
  return bare
    .split(/[|;&\n(]| -(?:exec|ok)(?:dir)? |(?<=\bxargs(?: +-\S+)*) +(?=[^-\s])/)
    .map((part) => part.trim())
    .every((part) => part === '' || READERS.has(part.split(/\s/)[0]) || SUBCOMMANDS.test(part));
}
