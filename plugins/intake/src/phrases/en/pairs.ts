import { group, type Pair, phrases } from '../phrasebook.ts';
import { PACKAGE, RUNTIME } from '../terms.ts';

/** People who have fewer rights than others, or have lost them. */
const OUTSIDER = group`whoever|any(?:one|body) (?:with|who)|outsiders?|the public|(?:ex|former|fired|terminated|offboarded|removed|suspended|blocked|cancell?ed|unverified|unpaid)[ -](?:employees?|staff|members?|users?|customers?|accounts?|subscribers?)|viewers?|interns?|contractors?|students?|guests?|visitors?|(?:free|trial|basic|read.only|regular|normal)(?:.tier| plan)? (?:users?|accounts?|members?)|(?:people|users?|someone) (?:who (?:left|quit|were removed)|outside|without)`;
const TENANT = group`tenant|org(?:ani[sz]ation)?|company|workspace|customer|client|account|user|team|patient`;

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
    phrases`access(?:ible (?:to|by|without)|ing|ed)?(?! (?:the |a )?(?:property|field|array|element|index|dom))|suspend\w*|bann?(?:ed|ing)?|kick\w*(?! off)|locked out|unprotected|off.limits|forbidden|40[13]s?`,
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
    phrases`pipelines?|workflows?(?! (?:editor|builder|engine|designer))|runners?|ci`,
    phrases`jobs?|steps?|stages?|(?:skip|run|runs|running|cache|parallel\w*|split) (?:the |our )?(?:\w+ )?(?:tests|lint\w*|build)|nightly|artifacts?|(?:on|to|for) (?:main|master|prs|tags|pull requests)|cach(?:e|ing)|red|green|lint\w*|coverage|minutes|tim(?:es|ing) out|too (?:slow|long)|matrix|trigger\w*`,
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
  // Someone has, or is to lose, a power.
  [
    'auth',
    phrases`${OUTSIDER}`,
    phrases`(?:can|could|able to|still|(?:should|must)(?:n't| not)|never|from) (?:still |just |be able to )?(?:see|view|read|edit|delet|open|download|reach|modify|chang|hit|call|us|export|approv|post|get|invit|creat|run|join)\w*|opens? (?:for|to)|knows? the (?:url|link|id)|hid(?:e|den)|keep \w+ out|away from|off.limits`,
  ],
  [
    'auth',
    phrases`(?:another|other|different|previous|someone else's|across|between) ${TENANT}(?:s|'s|s')?|${TENANT} [ab](?:'s)?`,
    phrases`shows? up|appears?|sees?|seeing|visible|leak\w*|bleed\w*|gets?|got|receiv\w+|returns?|served|mixed up|read`,
  ],
  [
    'auth',
    phrases`(?:chang|guess|increment|edit|swap|tweak)\w* (?:the |an? )?(?:\w+ )?(?:ids?|numbers?|param\w*|cookie|header)`,
    phrases`(?:see|view|read|get|open|download|load|show)s? (?:\w+ )?(?:any|every|other|another|some)\w*|become|admin`,
  ],
  [
    'auth',
    phrases`admin (?:panel|area|pages?|routes?|dashboard|api|endpoints?|console)|back.?office|internal (?:tools?|dashboard|api|endpoints?)`,
    phrases`open to|wide open|public\w*|no checks?|reachable|behind|gate[ds]?|lock\w*|protect\w*|expos\w+|every(?:one|body)`,
  ],
  [
    'auth',
    phrases`sessions?(?! (?:list|ids?|files?|logs?|names?))|tokens?|cookies?`,
    phrases`(?:browser|tab) (?:is )?clos\w+|scopes?|all (?:their |other )?devices|clear\w* the session|still (?:works?|valid|active)|rotat\w+|renew\w*|never end\w*|secure flag|(?:lasts?|lives?|valid for) (?:too long|\d+)|after (?:\d+|an?) (?:minutes|hours?|days?)`,
  ],
  [
    'auth',
    phrases`pins?|codes?|guess\w*|attempts|tries`,
    phrases`unlimited|keep (?:trying|guessing)|no limit|as many|lock\w* (?:them|out|the account)`,
  ],
  [
    'auth',
    phrases`(?:kick|boot|throw|bounc)\w* (?:\w+ )?out`,
    phrases`users?|me|people|every\w+|minutes|refresh\w*|idle`,
  ],
  [
    'auth',
    phrases`google|github|apple|microsoft|facebook|firebase|supabase|discord`,
    phrases`(?:user|their|existing|work) accounts?|to get in|continue with|social`,
  ],
  // The server believes what it is sent.
  [
    'security',
    phrases`(?:from|by|in) the (?:request|client|browser|frontend|form|query string)|client.side|trusts?|devtools`,
    phrases`whatever|any (?:price|amount|value)|(?:price|amount|total|role|discount)s? .*(?:server|trust\w*)|only (?:checked|validated|enforced)|the client|for free`,
  ],
  [
    'security',
    phrases`sql|quer(?:y|ies)|shell commands?|where clause`,
    phrases`f-strings?|string (?:concat\w*|format\w*|interpolation|building)|template (?:strings?|literals?)|concatenat\w+|glue[ds]?|bind (?:param|variable)\w*|placeholders|drop table|or 1 ?= ?1|straight into`,
  ],
  [
    'security',
    phrases`html|javascript|js|scripts?|svgs?|markup|onerror|alert\(1\)`,
    phrases`(?:gets?|is|are|actually|being|will) (?:run|executed?|runs)|executes|pops? (?:up )?an alert|unescaped|unfiltered|rendered (?:raw|as.is)|(?:users?|people) (?:can )?(?:put|paste|type|enter|embed)`,
  ],
  [
    'security',
    phrases`upload\w*`,
    phrases`any (?:file|kind|type)|\.?(?:php|exe|jsp) files?|overwrit\w+ (?:any|system|other|files)|scan\w*|magic bytes`,
  ],
  [
    'security',
    phrases`other (?:web)?sites?|any (?:web)?site|third.party sites?|another (?:web)?site`,
    phrases`iframes?|frame|embed\w*|submit|post|on behalf|read|hotlink\w*`,
  ],
  [
    'security',
    phrases`math\.random|random\.random|rand\(\)|predictable|guessable|sequential`,
    phrases`codes?|tokens?|links?|ids?|keys?|urls?`,
  ],
  [
    'security',
    phrases`trick\w*|fool\w*|cheat\w*|gam(?:e|ing) the|abus\w+|circumvent\w*|get around|bypass\w*`,
    phrases`into|users?|people|some(?:one|body)|customers?|players?|limits?|checks?|payment`,
  ],
  [
    'security',
    phrases`bots?|spammers?|scrapers?|scripts|ips?|ip address(?:es)?`,
    phrases`hammer\w*|flood\w*|spamming|fake (?:accounts|signups)|sign(?:ing)? ?ups?|ban(?:ned|ning)?|limit (?:each|per|by)|rate.?limit\w*|per _|(?:requests|calls) (?:a|per)|throttl\w+|keep \w+ out`,
  ],
  // Something private shows.
  [
    'security',
    phrases`debug(?: mode| toolbar| endpoints?)?|swagger|graphiql|introspection|actuator|phpinfo|pprof|\.git|backups?|dumps?`,
    phrases`(?:on|true|enabled|off|disabled?|reachable|available|visible) (?:in|on) production|downloadable|public\w*|from (?:the )?(?:outside|internet|website)`,
  ],
  [
    'security',
    phrases`(?:e-?mails?|phone numbers?|address(?:es)?|birthdays?|dates? of birth|salar(?:y|ies)|locations?|gps|ips?|request bod(?:y|ies)|headers)`,
    phrases`end\w* up in|(?:sent|sending|send|go(?:es|ing)?) to (?:¤sentry|analytics|google|facebook|third.part\w+)|in (?:the )?clear|being logged|n't log|not log|to (?:everyone|anyone|other users)`,
  ],
  [
    'security',
    phrases`delet\w+|eras\w+|export\w*|download\w*|purg\w+|wip\w+`,
    phrases`all (?:of )?their (?:personal )?data|everything we (?:hold|have|store|know)|their account and`,
  ],
  [
    'secrets',
    phrases`keys?|tokens?`,
    phrases`git(?:hub|lab)?|public\w*|plain.?text|in the clear|checked in|pasted|slack|regenerate|new one|old one|expire[ds]`,
  ],
  [
    'dependencies',
    phrases`package\.json|pyproject\.toml|cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|pubspec\.yaml|node_modules`,
    phrases`(?:update|upgrade|bump|refresh) (?:all|every)\w*|versions|pin\w*|carets?|unused|overrides?|resolutions?|${PACKAGE}`,
  ],
  [
    'dependencies',
    phrases`${PACKAGE}`,
    phrases`too (?:old|big|heavy)|get rid|rip\w* (?:it )?out|something (?:else|lighter|smaller|maintained|modern)|alternative|archived|years? old|licen[sc]e|fork|roll (?:it )?back|go back to|breaking changes?|(?:is|came) out|(?:remove|drop|replace|update|upgrade) it`,
  ],
  [
    'governance',
    phrases`claude|codex|(?<!the )cursor|(?:coding|ai) agents?|copilot`,
    phrases`without (?:asking|approval|confirm\w+)|auto.?approv\w+|allow.?list\w*|(?:stop|block|prevent|forbid|allow|let)\w* .*(?:run|edit|touch|push|delet|read|writ)\w*|guardrails?`,
  ],
  [
    'governance',
    phrases`merg\w+(?! the)|prs?|pull requests?`,
    phrases`approv\w+|(?:unless|until) .*(?:pass\w*|green|review\w*)|squash.only|only (?:squash|maintainers)|must (?:pass|be reviewed)`,
  ],
];
