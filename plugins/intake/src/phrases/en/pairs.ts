import { type Pair, phrases } from '../phrasebook.ts';
import { PACKAGE, RUNTIME } from '../terms.ts';

export const PAIRS: Pair[] = [
  [
    'auth',
    phrases`hid(?:e|den)|visible|shown?|see|view|available|restrict\w*|limit\w*|block\w*|edit\w*|delete|read`,
    phrases`(?:every(?:one|body)|all users|any(?:one|body)) (?:except|but|who isn't|who is not|outside)|(?:nobody|no one) (?:except|but)|non-(?:admin|member|owner|staff)s?|(?:unless|only if|only when) (?:they|the user)(?:'re| are| is| own| has| have)`,
  ],
  [
    'security',
    phrases`call\w*|requests?|fetch\w*|embed\w*|api`,
    phrases`(?:from|on|by) (?:an? )?(?:different|another|other|any) (?:domain|origin|site|website)s?`,
  ],
  [
    'security',
    phrases`reveals?|tells?|leaks?|discloses?|gives? away|find out`,
    phrases`(?:whether|if|which) (?:an? |the )?(?:\w+ )?(?:address|email|account|user(?:name)?)s? (?:is registered|are registered|exists?)`,
  ],
  [
    'auth',
    phrases`(?:reset|invite|invitation|share|sharing|download|confirmation|activation|signed|presigned) (?:links?|urls?|codes?)`,
    phrases`expir\w+|single.use|once|re-?use\w*|forever|guess\w*|revo\w+|stop working|valid|after \d+`,
  ],
  [
    'auth',
    phrases`(?:can|could|able to|n't|not|never) (?:still |just |be able to )?(?:get in(?:to)?|get back in|reach|use the (?:api|app|admin))|should(?:n't| not| never)? (?:only )?be (?:able|allowed) to|(?:are|is)(?:n't| not)? allowed to|only (?:be )?(?:visible|available) to`,
    phrases`admins?|editors?|viewers?|owners?|managers?|guests?|staff|employees?|contractors?|former|who left|removed|deleted|disabled|other|their own|outside\w*|only`,
  ],
  [
    'security',
    phrases`webhooks?|payloads?|callbacks?|requests?`,
    phrases`unsigned|unverified|signatures?|(?:really|actually) (?:come|comes|came|are|is) from|fake[ds]?`,
  ],
  [
    'security',
    phrases`stack ?traces?|internal (?:errors?|details|paths)|debug (?:info|output|mode)|source maps`,
    phrases`to (?:the )?(?:visitors|users|clients?|customers|public|browser)|in (?:api )?responses|in production|leak\w*`,
  ],
  [
    'security',
    phrases`redirect\w*|return.?(?:url|to)`,
    phrases`(?:other|external|any|arbitrary|outside|evil) (?:sites?|domains?|urls?|hosts?)|phish\w+`,
  ],
  [
    'auth',
    phrases`access(?:ible (?:to|by|without)|ing|ed)?(?! (?:the |a )?(?:property|field|array|element|index|dom))|suspend\w*|bann?(?:ed|ing)?|kick\w*|locked out|unprotected|off.limits|forbidden|40[13]s?`,
    phrases`users?|admins?|accounts?|team|customers?|members?|staff|employees?|contractors?|interns?|guests?|people|tenants?|roles?|endpoints?|routes?|api|public|any\w+|every\w+`,
  ],
  [
    'auth',
    phrases`admins?|owners?|owns?|ownership|belongs?|moderators?|viewers?|tenants?|non-\w+s|guests?|anonymous\w*|private|internal.only|roles?`,
    phrases`check(?:s|ing|ed)?(?!box)|guard\w*|restrict\w*|enforc\w+|bypass\w*|(?:can|could|able to|n't|not|from) (?:\w+ )?(?:see|view|read|edit|delet|open|download|reach|modify|chang)\w*|allowed|promote\w*|grant\w*|isolat\w+|visible|leak\w*`,
  ],
  [
    'auth',
    phrases`(?:an?|the|valid|their|no|without an?|with an?|old|expired|invalid) (?:key|token|pin|cookie)s?|sessions?|tokens?|cookies?`,
    phrases`requir\w+|reject\w*|accept\w*|expir\w+|forever|lifetime|invalidat\w+|revo\w+|steal|stolen|guess\w*|predictable|random|signed|signing|unsigned|localstorage|idle|inactivity|(?:hours?|days?|weeks?) instead`,
  ],
  [
    'auth',
    phrases`failed|wrong|bad|incorrect`,
    phrases`(?:\d+|three|five|ten|many) (?:\w+ )?(?:attempts|tries|guesses)(?=.*(?:lock|block|account))|(?:lock|block)\w* (?:\w+ ){0,2}(?:accounts?|users?|ips?)`,
  ],
  [
    'security',
    phrases`user(?:.supplied|.provided| input|'s input|s? can)?|input|upload\w*|query (?:string|param\w*)|params?|url|filenames?|request body|comments?|form`,
    phrases`eval|exec|shell|raw (?:sql|html|query)|innerhtml|unsafe\w*|(?:run|execute)s? (?:\w+ )?(?:scripts?|code|javascript|commands?)|executables?|malware|virus\w*|outside (?:of )?the \w+ (?:dir\w*|folder)|internal (?:network|hosts?|ips?|addresses|services)|(?:any|external) (?:site|domain|url)s?`,
  ],
  [
    'security',
    phrases`ports?|buckets?|database|db|redis|server|endpoints?|dashboard|s3|cluster|ssh|origins?|domains?|debug (?:mode|endpoint|page)|stack traces?`,
    phrases`internet|(?:the|to|it|is|are|bucket) public|publicly|exposed|wide open|0\.0\.0\.0(?:/0)?|vpn|(?:any|all|every) (?:origin|domain|ip)s?|allowed origins?|allow.?list\w*|white.?list\w*|(?:off|on|enabled|disabled?) in production`,
  ],
  [
    'security',
    phrases`rate.?limit\w*|throttl\w+|block\w*|stop|prevent|protect\w*`,
    phrases`abus\w+|bots|spam\w*|scrap(?:ers?|ing)|fraud\w*|enumerat\w+|replay\w*|ips?|iframes?`,
  ],
  [
    'security',
    phrases`emails?(?: address(?:es)?)?|phone numbers?|(?:customer|user|patient|card|payment) (?:data|details|records|info\w*)|addresses`,
    phrases`leak\w*|expos\w+|redact\w*|mask\w*|scrub\w*|anonymi[sz]\w+|(?:in|from|out of) (?:the |our )?logs|stop logging`,
  ],
  [
    'dependencies',
    phrases`${PACKAGE}|packages?|librar(?:y|ies)|libs?|crates?|gems?|sdk|modules?(?= are| is)`,
    phrases`up.to.date|out of date|outdated|ancient|(?:old|older|new|newer|newest|latest|next|previous|exact|major|minor) (?:major |stable )?(?:version|release)s?|latest|majors?|behind|unmaintained|abandoned|deprecated|end.of.life|eol|no longer (?:maintained|supported)|pin(?:ned)?|bump\w*|advisor(?:y|ies)|package\.json`,
  ],
  [
    'dependencies',
    phrases`get rid of|ditch|drop|instead of|replace|swap|switch|migrate|away from|stop using`,
    phrases`(?:use|with|for|to|in favou?r of) (?:${PACKAGE}|got|requests|native fetch|an? (?:\w+ )?library)(?=\W*$|,| instead| everywhere| across)`,
  ],
  [
    'release',
    phrases`put out|push out|get|send|ship|cut|roll|time|prep\w*|tag|make|do`,
    phrases`(?:a new|the next|a (?:patch|minor|major|beta)) version(?! of)|v?\d+\.\d+\.\d+|out the door|live(?=\W*$)|to (?:our |the )?(?:users|customers) today`,
  ],
  [
    'ci',
    phrases`pipelines?|workflows?|runners?|ci`,
    phrases`jobs?|steps?|stages?|(?:skip|run|runs|running|cache|parallel\w*|split) (?:the |our )?(?:\w+ )?(?:tests|lint\w*|build)|nightly|artifacts?|(?:on|to|for) (?:main|master|prs|tags|pull requests)|minutes|tim(?:es|ing) out|too (?:slow|long)|matrix|trigger\w*`,
  ],
  [
    'ci',
    phrases`automatically|automate|whenever|every time|each time`,
    phrases`(?:push\w*|merg\w+) (?:to|into) (?:main|master)|(?:prs?|pull requests?) (?:is|are) opened|(?:on|for|opens? an?) (?:prs?|pull requests?)|(?:someone|i|we) (?:push|commit)\w*`,
  ],
  [
    'governance',
    phrases`block|prevent|forbid|disallow|stop|nobody|no one|allow|let`,
    phrases`force.push\w*|(?:push|commit|merg)\w* (?:directly |straight )?(?:to|into) (?:main|master)|merg\w+ without`,
  ],
  [
    'runtime',
    phrases`${RUNTIME}[ :]?v?\d[\d.]*|${RUNTIME} lts`,
    phrases`move|switch|bump|drop|update|migrate|support\w*|eol|end.of.life|require|minimum|port|compatible|work`,
  ],
  [
    'cross-platform',
    phrases`arm|x86|m[1-4] macs?|raspberry pi|android|ios|cmd\.exe|bsd`,
    phrases`(?:build|compile|run|port|work)s? (?:\w+ )?(?:for|on|to) \w+ (?:as well|too)|(?:build|compile)s? for|both|binar(?:y|ies)|port`,
  ],
];
