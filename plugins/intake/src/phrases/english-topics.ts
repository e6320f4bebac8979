import { anyOf, type Phrasebook } from './phrasebook.ts';

const phrases = (strings: TemplateStringsArray): RegExp => anyOf('\\b', strings.raw.join(''), '\\b');

export const ENGLISH_TOPICS: Phrasebook['topics'] = {
  security: phrases`
    vulnerab(?:le|ilit(?:y|ies))|cve-\d+|xss|csrf|ssrf|rce|cors|csp|content.security.policy|open redirect
    (?:sql|command|shell|code|prompt|header) injection|(?:path|directory) traversal|privilege escalation
    prototype pollution|timing attack|brute.force (?:attacks?|protection)|(?:en|de)crypt(?:ion|ed|s)?|cryptograph\w+
    security (?:hole|bug|issue|flaw|fix|patch|header|check|polic|problem|group|risk|advisor)\w*|firewall|^harden
    (?:tls|ssl)(?: cert\w*| verif\w+| config\w*)?|certificate (?:validation|verification|pinning)|saniti[sz]e (?:\w+ )?input
    (?:verify|validate|check) (?:\w+ ){0,2}(?:webhook|hmac|request) signatures?|signature (?:verification|check)`,
  auth: phrases`
    auth[nz]?|(?:un)?authenticat\w+|authori[sz]ation|oauth2?|oidc|openid|saml|sso|jwts?|2fa|mfa|totp|two.factor|rbac|acls?
    (?:log-?in|sign-?in)(?! (?:page|screen|button|form|link|modal|dialog|banner|shell))|access control|role.based
    (?:log|sign) in (?:with|via|using)|admin.only|(?:only|to) admins|httponly|samesite
    (?:access|refresh|bearer|session|reset) tokens?|session (?:cookies?|fixation|hijack\w*)|bcrypt|argon2|passkeys?
    password (?:hash|reset|polic|check|validat|stor)\w*|(?:hash|reset|store|salt)\w* (?:\w+ ){0,2}passwords?
    permissions? (?:check|model|system)s?|(?:admin|user|role) (?:permissions?|privileges?|roles?)|admin access|iam`,
  secrets: phrases`
    secrets?(?! santa)|credentials?|(?:api|private|signing|ssh|access|encryption)[ _-]?keys?|api tokens?
    (?:stripe|aws|openai|anthropic|github|npm|slack) (?:keys?|tokens?)(?! (?:count|usage))
    (?:rotate|revoke|leaked|hard-?coded) (?:\w+ ){0,2}(?:tokens?|passwords?)|(?:database|db|admin|root) password`,
  dependencies: phrases`
    (?:add|remove|drop|update|upgrade|downgrade|bump|pin|replace)\w* (?:[\w@/.-]+ ){0,4}(?:deps|(?:dev|peer)?dependenc(?:y|ies)(?! (?:injection|graph|array|on|between|cycle)))
    (?:upgrade|downgrade|bump|update|pin)\w* (?:[\w@/.-]+ ){1,3}(?:from \S+ )?to (?:v\d+|version \d+|\d+\.[\dx]+|(?:the )?latest)
    (?:upgrade|downgrade)\w* (?:to )?[\w@/.-]+ (?:from \S+ )?(?:to )?v?\d+|^(?:npm|pnpm|yarn|pip|cargo) (?:install|add) \w+
    (?:uninstall|upgrade|downgrade|bump)\w* (?:[\w@/.-]+ ){0,3}(?:packages?|librar(?:y|ies)|crates?|gems?|sdk)
    ^install (?:the |an? )?(?!it|them|this|that|the|all|every|dep|packages|locally|hooks?)[\w@/.-]+(?: (?:package|library|sdk)|$)
    (?:npm|pip|third.party) (?:packages?|librar(?:y|ies))|dependabot`,
  release: phrases`
    (?:cut|prepare|tag|publish|ship|make|create|do)\w* (?:[\w.-]+ ){0,3}release(?! (?:build|mode|date))
    ^(?:release|publish|ship|tag) (?:version |a new version|v?\d)|bump (?:\w+ ){0,2}version
    publish\w* (?:[\w@/.-]+ ){0,4}(?:to|on) (?:npm|pypi|crates|maven|docker|the (?:registry|app store|marketplace))
    ^publish (?:\w+ ){0,2}(?:package|crate|gem)|release (?:process|script|pipeline|workflow)|goreleaser
    (?:deploy|ship|roll ?out|roll ?back|release|push)\w* (?:[\w.-]+ ){0,4}(?:to|in|on) prod(?:uction)?|deploy(?:ment)? (?:script|pipeline)`,
  install: phrases`(?:un)?installer|(?:un)?install(?:ation)? scripts?|install\.(?:sh|ps1)|postinstall|homebrew formula`,
  ci: phrases`
    ci(?:/cd)? (?:pipeline|workflow|config|job|step|matrix|cache|runner)\w*|ci/cd|(?:set ?up|add|configure) ci|to (?:the |our )?ci
    github (?:actions?|workflows?)|gitlab.ci|circleci|jenkins(?:file)?|buildkite`,
  hooks: phrases`
    (?:git|pre-?commit|pre-?push|commit-msg|pretooluse|posttooluse) hooks?(?! (?:handler|log))|husky|lefthook|core\.hookspath`,
  runtime: phrases`
    (?:upgrade|bump|migrate|move|switch|drop|require)\w* (?:\w+ ){0,4}(?:node(?:\.?js)?|python|java|jdk|ruby|php|go) v?\d+
    (?:node(?:\.?js)?|python|jdk|runtime) version|base image|sandbox (?:polic|permission|escape|setting)\w*`,
  'cross-platform': phrases`
    cross.platform|(?:windows|macos|linux|wsl|arm64) (?:support|compatib\w+)|support (?:for )?(?:windows|macos|linux|wsl|arm64)
    (?:work|run|build)s? on (?:both )?(?:windows|macos|linux|wsl)|port (?:\w+ ){1,3}to (?:windows|macos|linux)`,
  governance: phrases`
    codeowners|branch protection|governance (?:rules?|polic\w+|config\w*|gates?)|keelson(?:['’]s)? (?:config\w*|gates?|mode)`,
};
