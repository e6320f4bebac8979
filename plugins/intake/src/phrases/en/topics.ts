import { group, phrases, type Topics } from '../phrasebook.ts';
import { PACKAGE, PLATFORM, REGISTRY, RUNTIME } from '../terms.ts';

/** Up to that many words. */
const gap = (words: number): string => `(?:\\S+ ){0,${words}}`;

const STRANGER = group`any(?:one|body)|every(?:one|body)|(?:any|regular|normal|ordinary|anonymous|guest|other|banned|deleted|deactivated|logged.out|signed.out) (?:logged.in )?(?:users?|visitors?|customers?|members?|accounts?)|guests|strangers|non-?(?:admin|owner|member)s?`;
const ROLE = group`admins?|administrators?|owners?|managers?|staff|moderators?|editors?|superusers?|members|(?:logged|signed).in users`;
const LIBRARY = group`packages?|librar(?:y|ies)|libs?|crates?|gems?|sdks?|framework`;
const DEPENDENCY = group`(?:dev|peer)? ?dependenc(?:y|ies)`;
const VERSION = group`v\d+|version \d+|\d+\.[\dx]+|(?:the |their |its )?(?:latest|newest|next major|current lts|lts)`;
const NAME_ENDS = String.raw`(?=\W*$|,| (?:to|for|as|so|from|with|and|in|everywhere|instead|since|because|v?\d)\b)`;

export const TOPICS: Topics = {
  security: phrases`
    vulnerab\w+|security|insecure\w*|secure(?:ly)?|exploit\w*|attack(?:s|ers?)?|hack(?:ed|ers?)|malicious|untrusted|pen ?test\w*|penetration|harden\w*|lock(?:ed)? down|tamper\w*|spoof\w*|forge(?:d|ry)
    injections?|injectable|inject\w* ${gap(2)}(?:sql|scripts?|html|commands?|javascript|code)|cross.(?:site|origin)|open redirects?|(?:path|directory) traversal|zip.slip|privilege\w*|clickjack\w*
    prototype pollution|brute.?forc\w+|(?:un|en|de)crypt\w*|cryptograph\w+|ciphers?|firewall|(?:un)?saniti[sz]\w+|(?:un)?escap\w+ ${gap(3)}(?:html|input|sql|shell|user\S*)|script tags?|<script>?
    certificates?|certs?|https(?! ?:)|(?:verif|validat|check)\w+ ${gap(4)}signatures?|(?:webhook|request) signatures?|signature (?:verification|check|validation)|sign ${gap(2)}(?:webhooks?|requests?|urls?|cookies?|payloads?)
    parameteri[sz]ed? ${gap(2)}(?:quer\w+|sql)|prepared statements?|(?:concatenat|interpolat)\w+ ${gap(5)}(?:sql|shell)|user.(?:input|supplied|provided|controlled) ${gap(5)}(?:sql|query|shell|eval|exec|innerhtml)|arbitrary (?:code|files?|commands?|urls?|sql)
    (?:credit.)?card numbers?|social security|ssns?|personal (?:data|information)|sensitive (?:data|info\w*|fields?|values?)|(?:data|info\w*) (?:leak|breach)\w*|plain.?text(?= password|\W*$)|constant.time|audit (?:log|trail)\w*
    public(?:ly)? (?:accessible|readable|exposed|writable)|world.(?:read|writ)able|open to the (?:world|internet|public)|buckets? ${gap(2)}(?:public|private)|(?:allow|white|block|deny).?list\w* ${gap(2)}(?:ips?|origins?)|ip (?:allow|white).?list|(?:as|non).root|etc/passwd|\.\./\S*|deseriali[sz]ation|(?:any|all|every) origins?`,
  auth: phrases`
    (?:un|re-?)?authenticat\w+|(?:un)?authori[sz]\w+|log-?(?:ins?|outs?|ons?)|sign-?(?:ins?|on|out)|(?:log|sign)(?:s|ged|ging|ed|ing)? (?:(?:me|them|users?|people|everyone) )?(?:in|out)(?! (?:the|a|an|json|\w+\.\w+)\b)|passwords?|passwordless|passphrases?|passcodes?
    (?:two|2).(?:factor|step)|multi.factor|magic links?|one.time (?:codes?|links?)|verification (?:codes?|emails?|links?)|email verification|remember.me|impersonat\w+|(?:account )?lock.?outs?|lock ${gap(2)}(?:accounts?|users? out)|account takeover
    permissions?|access (?:control|checks?|rights|levels?|polic\w+)|role.based|row.level|(?:user|admin|viewer|editor|new|read-only) roles?|roles? checks?|(?:admin|root|write|read|read-only) (?:access|rights)|ownership checks?|tenant isolation|admin.only
    only (?!when|if|one|what|show)${gap(4)}(?:can|may|should be able to|(?:is|are) (?:allowed|able) to) (?:see|view|read|edit|delet|chang|updat|approv|access|creat|manag|invit|export|publish|download|us|call)\w*|only ${gap(3)}${ROLE}|(?:to|for) ${ROLE} only|(?:restrict|limit|gate)\w* ${gap(6)}to ${gap(1)}${ROLE}|(?:restrict|grant|revoke|deny|block)\w* ${gap(3)}access|give ${gap(3)}access|protect ${gap(3)}(?:routes?|endpoints?|pages?|api|admin)
    ${STRANGER} ${gap(5)}(?:can|could|able to|from) (?:still )?(?:see|read|view|access|open|edit|delet|download|call|reach|chang|get|hit)\w*|(?:another|other|someone else|each other)(?:'s| (?:user|customer|tenant|people|account|org|compan)\w*(?:'s?|s'))|their own (?:data|records?|orders?|posts?|files?|account)
    (?:session|reset|id|user|invite|csrf|login) tokens?|tokens? ${gap(3)}(?:expir\w+|refresh\w*|revo\w+|lifetime|ttl|validation|localstorage|cookies?)|(?:expired?|refresh|revoke|invalidate|validate|verify) ${gap(2)}tokens?
    sessions? (?:cookies?|fixation|hijack\w*|timeouts?|lifetime|expir\w+)|sessions? ${gap(3)}(?:expire|time out|timing out)|(?:expire|invalidate|revoke) ${gap(3)}sessions?|cookies? ${gap(2)}flags?`,
  secrets: phrases`
    api tokens?|(?:stripe|aws|gcp|azure|openai|anthropic|github|gitlab|npm|slack|twilio|sendgrid|firebase|bot|master|license|service.account|personal access) (?:keys?|tokens?)|connection strings?
    (?:rotat|revok|leak|hard-?cod|commit|push|expos|redact|mask|scrub)\w* ${gap(3)}(?:tokens?|keys?)|(?:keys?|tokens?) ${gap(4)}(?:rotation|leak\w*|hard-?coded|committed|exposed|in the logs?|git history|env(?:ironment)? var\w*|out of the (?:code|repo|source)\w*)`,
  dependencies: phrases`
    (?:add|remov|drop|updat|upgrad|downgrad|bump|pin|replac|prun|refresh|vendor|clean|lock|unused|outdated|new|audit|resolv|fix|get rid)\w* ${gap(5)}${DEPENDENCY}|${DEPENDENCY} ${gap(2)}(?:updates?|upgrades?|bumps?|versions?|conflicts?|outdated|out of date|up to date)
    (?:up|down)grad(?:e|ing)(?!\W*$)|bump ${gap(3)}(?:${PACKAGE}|${LIBRARY}|versions|everything)|(?:update|bump) (?:next|requests|node|go|rust|spring) to \d+|(?:bump|update|pin|move|migrate|bring|get|roll|take|switch|lock)\w* ${gap(5)}(?:to|at|onto|on) ${VERSION}(?! ?(?:s|ms|px|rem|em|seconds?|%|api|endpoints?|schema|design|changes|commit|main|mockups?)\b)
    (?:add|install|remove|drop|uninstall|update|pin|adopt|introduce|ditch|rip out|pull in|bring in|get rid of|replace|swap(?: out)?|(?:switch|migrate|move)(?: \S+){0,4} (?:from|to|off)) ${PACKAGE}(?:${NAME_ENDS}|@)|(?:replace|swap) ${gap(4)}(?:with|for) ${PACKAGE}${NAME_ENDS}|${PACKAGE} (?:v?\d+ )?(?:to|->) v?\d+|(?:to|onto) ${PACKAGE} v?\d+|${PACKAGE} instead of ${PACKAGE}
    (?:add|install|uninstall|update|remove|drop|replace|swap|pin|switch|pull in|bring in|outdated|unused)\w* (?:(?!to |in |from |for |of )\S+ ){0,4}${LIBRARY}${NAME_ENDS}|third.party ${LIBRARY}|${LIBRARY} ${gap(2)}(?:outdated|out of date|deprecated|unmaintained)
    ^(?:un)?install (?!an? (?:\w+ )?(?:handler|listener)|it\b|them|this|that|the (?:dep|packages)|all|every|dep|packages|locally)\S+|lock.?files?|(?:to|from|in) (?:requirements\.txt|go\.mod|cargo\.toml|gemfile|pom\.xml)|package-lock\.json|yarn\.lock`,
  release: phrases`
    releases?|releasing|hotfix|^(?:publish|ship|tag|deploy|redeploy|roll out)(?= (?:it|this|version|a new|the (?:new|latest|current)|to|v?\d)|\W*$)|^(?:re)?deploy|(?:bump|increment|raise)\w* ${gap(3)}version|version bump|(?:tag|ship|cut|publish)\w* ${gap(4)}(?:v?\d+\.\d+|v\d+|new version|beta|rc\d?)
    (?:publish|push|upload|submit|ship|get|put)\w* ${gap(6)}(?:to|on|onto) (?:the |our )?¤?(?:${REGISTRY}|registry)|publish\w* ${gap(3)}(?:${LIBRARY}|image|extension|build|version|chart|cli)|go live|open.source (?:this|the|it)|make ${gap(2)}repo\w* public
    (?:deploy|ship|roll|rollback|push|promote|put|get)\w* ${gap(6)}(?:to|in|on|into) (?:production|staging)|roll ?back ${gap(3)}(?:deploy\w*|production)|production deploy\w*|deploy(?:ment)? (?:script|pipeline|config\w*|process|workflow|job|step)s?|code.?sign\w*|notari[sz]\w+`,
  install: phrases`(?:un)?installers?|(?:un)?install(?:ation)? (?:scripts?|process|flow|steps?|path|location|fails?|logic)|(?:setup|bootstrap) script|(?:homebrew|brew) (?:formula|tap|cask)|installable|dmg|appimage|as an? (?:\.?exe|standalone binary)|(?:deb|rpm|winget|snap|chocolatey) packag\w+|auto-?updat(?:er|e mechanism)|self-update`,
  ci: phrases`
    ci (?:\w+ )?(?:pipeline|workflow|config|job|step|matrix|cache|runner|build|check|script|setup|run|time|image)\w*|(?:set ?up|add|configure|fix|speed up|make|get|update|change|move|migrate|switch|have|unbreak) (?:the |our )?ci|(?:to|from) (?:the |our )?ci|(?:run|cache|add|enable|skip|disable|enforce|build|fail|use|upload)\w* ${gap(7)}(?:in|on) (?:the |our )?ci
    continuous (?:integration|deployment|delivery)|(?:build|deploy|test|gitlab|nightly) (?:pipeline|matrix|workflow)s?|(?:step|stage|job) (?:to|in|from) (?:the|our) (?:pipeline|workflow)|(?:on|for) (?:every|each) (?:push|pull request|pr|merge)|workflow (?:files?|ya?ml)|self-hosted runners?`,
  hooks: phrases`(?:commit|push|agent|cursor) hooks?|before (?:every|each|any) (?:commit|push|tool call)|hooks? ${gap(6)}(?:commits?|push(?:es|ing)?|tool calls?|settings\.json)`,
  runtime: phrases`
    (?:bump|migrat|mov|switch|drop|requir|updat|support|target|pin|port|us|run)\w* ${gap(5)}${RUNTIME} ?v?\d[\d.]*(?![\d.]*(?: \w+)? (?:syntax|features?|style))|${RUNTIME} (?:version|runtime|toolchain)s?|(?:from ${RUNTIME} to|(?:run|work)s? (?:on|under)) (?:deno|bun|node)|(?:base|docker) image ${gap(2)}to|base image
    (?:lambda|edge|container|the) runtime|runtime (?:version|config\w*|environment)|sandbox(?:ing)?(?! (?:page|demo|account))`,
  'cross-platform': phrases`
    (?:cross|multi).?(?:platform|compil\w+|arch)|${PLATFORM} (?:support|compatib\w+|builds?|binar\w+|paths?|users|port|machines?|too)|(?:support\w*|compatible|portable|port\w*|builds?|binar\w+) ${gap(4)}${PLATFORM}
    (?:on|under|for) (?:both )?${PLATFORM}|(?:all|every|other|both|across) (?:three )?(?:platforms?|operating systems?|oses)`,
  governance: phrases`
    branch protection|protect\w* ${gap(2)}branch|protected branch\w*|governance|compliance|(?:required?|mandatory) ${gap(3)}(?:approvals?|reviewers?|reviews?|status checks?)|(?:approval|merge|review|retention) (?:polic\w+|gates?|rules?)|keelson(?:'s)? (?:config\w*|gates?|mode)|relicens\w+|(?:change|switch) the licen[sc]e`,
};
