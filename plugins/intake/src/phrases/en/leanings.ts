import { group, type Leanings, phrases } from '../phrasebook.ts';
import { PACKAGE, PLATFORM, RUNTIME } from '../terms.ts';

const PEOPLE = group`users?|people|some(?:one|body)|any(?:one|body)|every(?:one|body)|customers?|clients?|members?|staff|employees?|accounts?|they|them|you`;
const ROLES = group`admins?|owners?|editors?|viewers?|managers?|moderators?|teachers?|students?|doctors?|nurses?|drivers?|sellers?|vendors?|partners?|guests?|interns?|contractors?|subscribers?|reviewers?|authors?|support|hr|finance|sales|roles?|tenants?`;

export const LEANINGS: Leanings = {
  unless: phrases`
    buttons?|icons?|images?|avatars?|colou?rs?|layout|dropdown|scroll\w*|hover|spinner|tooltip|modal|sidebar|footer|navbar|charts?|animation|theme|blank|nan|undefined|null|twice|duplicates?|sort\w*|slow\w*|faster
    format\w*|paginat\w+|typo|label\w*|translat\w+|mobile view|on mobile|keyboard|overflow\w*|counter|timer|thumbnails?|playback|refactor\w*|rename|warnings?|clicks?|press\w*|wizard|memoi[sz]\w+|time ?zones?`,
  pairs: [
    [
      'auth',
      phrases`(?:should|must|may|can|to) (?:only|never|not|no longer)|(?:should|must)n't|(?:don't|do not|never|only) (?:let|allow)|(?:prevent|stop|block|bar|forbid|disallow|restrict|deny|keep)(?= (?:\S+ ){1,4}(?:from (?:see|view|read|access|edit|delet|download|export|approv|publish|invit|join|chang|open)|out|to their))|not (?:be )?(?:allowed|supposed|meant)|but not|(?:every(?:one|body)|all) (?:but|except)|(?:private|hidden|invisible|confidential) (?:by default|to|from|unless)`,
      phrases`their own|(?:let|allow|prevent|stop|_) ${ROLES}|${ROLES} _|(?:see|view|read|access|edit|delet|download|export|approv|publish|invit|join)(?:e|s|es|ing)?|hide|make`,
    ],
    [
      'auth',
      phrases`(?:deactivated|disabled|deleted|removed|expired|cancell?ed|old) (?:${PEOPLE}|${ROLES}|links?|invit\w+|keys?|codes?)|banned|suspended|revoked|left the|anonymous\w*|without (?:an? |any )?(?:account|key|token|invit\w+|subscription|paying)`,
      phrases`still (?:gets?|works?|ha(?:s|ve)|use|sees?|can|able|valid|posts?|calls?)|can (?:still|get|use|call|post)|gets? in(?:to)?|let in|lets (?:you|them)`,
    ],
    [
      'auth',
      phrases`lock\w* (?:\w+ ){0,2}out|invalidat\w+|revok\w+|bearer|identity|(?:un)?verified|(?:wrong|bad|their|a|the) pass(?!\w| to| over)|(?:company|work|school|corporate) (?:\w+ )?accounts?|(?:get|gets|getting) in(?=\W*$|,| with)`,
      phrases`${PEOPLE}|devices?|headers?|tries|attempts|middleware|links?|invites?|keys?`,
    ],
    [
      'auth',
      phrases`(?:every|any|all|other) (?:other )?(?:user|customer|member|patient|account|tenant)(?:'s|s')|internal (?:notes|fields|data|ids|comments)|private (?:\w+ )?(?:data|notes|messages|posts|files|repos|projects|fields|channels|profiles)`,
      phrases`lets?|can|returns?|returning|expos\w+|shows?|showing|visible|public|api|search|leak\w*`,
    ],
    [
      'security',
      phrases`(?:un)?safe(?:ly|r)?|dangerous|risky|raw html|escap(?:e|ed|ing)(?! key)|(?:without|no) (?:any )?(?:check|validat|escap|filter|verif)\w*|(?:not|never|isn't|aren't) (?:checked|verified|escaped|filtered)|blindly|trusts?|as.is|executed`,
      phrases`(?:from|by) (?:the )?(?:users?|clients?|visitors?|request|url|zip|archive)|user.\w+|input|upload\w*|file ?names?|search terms?|params?|payloads?|html|sql|shell|the page|markdown|headers?|redirects?`,
    ],
    [
      'security',
      phrases`only (?:accept|allow|serve|answer|listen)\w*|(?:force|require|enforce|reject|refuse|block|deny)\w*`,
      phrases`(?:requests|calls|traffic|connections) (?:from|over|that|without|to)|all traffic|443|localhost|origins?|ips?|countries|http`,
    ],
    [
      'security',
      phrases`in (?:the )?clear|clear.?text|plain.?text(?! instead)|at rest|in transit|leak(?:s|ed|ing)?|expos(?:e[ds]|ing)|reveal\w*|world`,
      phrases`back-?ups?|s3|stor\w+|sent|sav\w+|data(?:base)?|db|headers?|responses?|logs?|internal|disk|public\w*|${PEOPLE}`,
    ],
    [
      'security',
      phrases`so (?:that )?(?:nobody|no one|people can't|users can't|they can't)|if you (?:edit|change|guess|know|tweak)|by (?:editing|changing|guessing|tampering with)|(?:never|don't|doesn't) (?:check|verify|validate)`,
      phrases`links?|urls?|localstorage|cookies?|headers?|requests?|callbacks?|state param\w*|owner\w*|who|fill|flood|steal|fake|take down`,
    ],
    [
      'auth',
      phrases`themselves|(?:of|from|belonging to) other (?:${PEOPLE}|${ROLES}|orgs|teams|companies)|(?:user|account|tenant).?id|shar\w+ (?:one|an|their) account`,
      phrases`can (?:add|make|give|grant|promote|see|read|edit|delete)|from the (?:session|token|request|body|client)|devices`,
    ],
    [
      'governance',
      phrases`prs?|pull requests?`,
      phrases`before (?:they|it) can (?:be )?merge\w*|can't (?:be )?merge\w*`,
    ],
    [
      'runtime',
      phrases`gcc|clang|xcode|compiler|interpreter|${RUNTIME}`,
      phrases`(?:newer|latest|older|newest) _|_ lts`,
    ],
    [
      'secrets',
      phrases`keys?|tokens?|(?:db|database|smtp|admin|root) (?:pass|user|pw|pwd)|pwd|webhook(?: url)?s?`,
      phrases`in (?:the |our )?(?:repo\w*|git|source|page source|client|image|logs?|history)|(?:from|to|into) (?:the |an? )?env(?:ironment)?|visible|stolen`,
    ],
    [
      'dependencies',
      phrases`${PACKAGE}|packages|(?:go|node|npm) modules|librar(?:y|ies)|libs?|plugins|gems?|crates?|pods|sdk|orm|parser|driver|everything|kotlin|agp`,
      phrases`(?:un|re)pin\w*|bump\w*|outdated|abandoned|unmaintained|stop using|previous (?:version|one)|older|newer|^update (?:(?:our|all) (?:the )?)_|to the project|pick one|off.the.shelf|downgrad\w+|uninstall\w*`,
    ],
    [
      'release',
      phrases`(?:new|patch|minor|major|next|this|that|latest|stable) (?:version|build)|(?:this|the|that) (?:fix|change|feature|update|patch)|it out|versioning|the (?:crate|gem|wheel|package|extension|app)`,
      phrases`publish\w*|^(?:push(?! _ to)|ship|cut|roll|tag)|(?:out )?to (?:\d+% of |our |the |all )?(?:customers|users|testers|the world)(?=\W*$| today| now| tonight)|(?:on|to|onto) the (?:servers?|box|vps|store)|rollout`,
    ],
    [
      'ci',
      phrases`(?:fail|break|block|gate)s? the (?:build|pr|merge|job)|(?:github|gitlab|lint|test|build|deploy|docker) (?:jobs?|steps?|stages?)|(?:our|the) runners|(?:draft|fork|each|every|on) (?:prs?|pull requests?|merge requests?)|(?:tests?|suite|build|e2e) (?:nightly|every night)|on (?:the )?prs|on push|as an artifact|gitlab`,
      phrases`if|when(?:ever)?|run\w*|split|add|fix|skip|cach\w+|fail\w*|flaky|out of|tests?|suite|builds?`,
    ],
    ['hooks', phrases`git|commits?|push(?:es)?`, phrases`refus\w+|reject\w*|abort\w*|automatically (?:run|check|lint)`],
    [
      'runtime',
      phrases`(?:${RUNTIME}|ubuntu|debian|alpine)[:@]v?\d[\w.-]*|dockerfile|lambdas?`,
      phrases`from|newer|latest|slim|versions?|base`,
    ],
    [
      'cross-platform',
      phrases`${PLATFORM}|arm|x86|intel|pc|unix|(?:assumes|only in) bash|operating systems?`,
      phrases`as well|too(?=\W*$)|also|but not|only|both|between|differ\w+|assum\w+|builds|won't (?:run|start|build)`,
    ],
    [
      'governance',
      phrases`polic(?:y|ies)|rules?|guardrails?|audit\w*|approvals?|sign.off`,
      phrases`agents?|claude|codex|who (?:changed|did|accessed|deleted|viewed)|merg(?:es|ing)|before (?:a |any )?(?:merge|deploy)\w*|contributors?|the repo|(?:claude|agents)\.md`,
    ],
  ],
};
