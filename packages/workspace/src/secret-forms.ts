// What a secret looks like. Every pattern is linear in the length of the text, and its last group is the secret.

/** Prefixes, split at spaces, and what follows them. The formats are those that gitleaks and the providers publish. */
export const PROVIDERS: [kind: string, prefixes: string, rest: string][] = [
  ['AWS access key', 'AKIA ASIA ABIA ACCA', '[A-Z0-9]{16}\\b'],
  ['AWS key', 'ABSK', '[A-Za-z0-9+/]{100,}'],
  ['GitHub token', 'ghp_ gho_ ghu_ ghs_ ghr_', '[A-Za-z0-9]{30,}'],
  ['GitHub token', 'github_pat_', '\\w{40,}'],
  ['GitLab token', 'glpat- gldt- glrt- glcbt- glptt- gloas- glagent-', '[\\w-]{20,}'],
  ['Slack token', 'xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-', '[\\w-]{20,}'],
  ['Slack token', 'hooks.slack.com/services/', '[A-Za-z0-9/]{43,}'],
  ['Stripe key', 'sk_live_ rk_live_', '[A-Za-z0-9]{16,}'],
  ['API key', 'sk-', '(?:(?:ant|proj|svcacct|admin|or)-[\\w-]{20,}|[A-Za-z0-9]{32,})'],
  ['API key', 'pplx- gsk_ xai- r8_ lin_api_ ntn_ sbp_ pnu_ pul- sgp_', '[A-Za-z0-9]{36,}'],
  ['Google API key', 'AIza', '[\\w-]{35}'],
  ['Google token', 'GOCSPX- ya29.', '[\\w-]{28,}'],
  ['Hugging Face token', 'hf_ api_org_', '[A-Za-z0-9]{30,}'],
  ['npm token', 'npm_', '[A-Za-z0-9]{36}'],
  ['PyPI token', 'pypi-AgE', '[\\w-]{50,}'],
  ['RubyGems token', 'rubygems_', '[a-f0-9]{48}'],
  ['Docker token', 'dckr_pat_', '[\\w-]{27,}'],
  ['DigitalOcean token', 'dop_v1_ doo_v1_ dor_v1_', '[a-f0-9]{64}'],
  ['Databricks token', 'dapi', '[a-f0-9]{32}\\b'],
  ['Doppler token', 'dp.pt. dp.st.', '[\\w.]{40,}'],
  ['Fly token', 'fo1_ fm2_', '[\\w+/-]{43,}'],
  ['Grafana token', 'glc_ glsa_', '[\\w+/]{32,}'],
  ['Heroku key', 'HRKU-', '[\\w-]{36,}'],
  ['PlanetScale token', 'pscale_tkn_ pscale_pw_ pscale_oauth_', '[\\w-]{32,}'],
  ['Postman key', 'PMAK-', '[a-f0-9-]{59}'],
  ['SendGrid key', 'SG.', '[\\w-]{22}\\.[\\w-]{43}'],
  ['Sentry token', 'sntrys_ sntryu_', '[\\w+/=]{60,}'],
  ['Shopify token', 'shpat_ shpca_ shppa_ shpss_', '[a-fA-F0-9]{32}'],
  ['Vault token', 'hvs. hvb.', '[\\w-]{24,}'],
  ['age key', 'AGE-SECRET-KEY-1', '[A-Z0-9]{58}'],
  ['1Password token', 'ops_eyJ', '[\\w+/]{100,}'],
];

export const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\w\s+/=:,]|\\[nr]|-(?!----)){40,}/g;

/** Guesses that are seldom wrong, even in source code. */
export const LIKELY: [kind: string, pattern: RegExp][] = [
  ['JSON web token', /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}/g],
  ['password in a URL', /:\/\/[^\s:/@"]{0,100}:([^\s/@$"]{1,200})(?=@)/g],
  ['authorization header', /\b(?:Bearer|Basic) (?=[\w+/.~=-]{0,200}[\d=])([\w+/.~=-]{16,})/g],
  [
    'credential',
    /(?:password|passwd|secret|token|api[_-]?key|access[_-]?key|secret[_-]?key)(?:["'] ?[=:] ?\\?["']|["']? ?(?:=|is ) ?["']?| ?: ?["']?)(?=[^\s"'\\]{0,100}\d)([^\s"'`$(){}<>,;&\\]{6,})/gi,
  ],
];

/** How the name of a variable, a field or a flag ends when it holds a secret. */
export const SECRET_NAME =
  '(?:pass(?:word|wd|phrase)|(?<![a-z])pass|[_-]pwd?|secret|token|credentials?|[_-]auth|(?:api|access|secret|private|signing|encryption|master|license|account|auth|app)[_-]?key(?:_base)?)';

/** One word of a command, unless it is a variable or the next flag. */
const WORD = String.raw`(?:\\?"(?![$\s,:}\]])([^"\\\n]{1,300})(?=\\?")|'(?!\$)([^'"\\\n]{1,300})(?=')|(?![-$=])([^\s"'\`;&|<>(){}\\]{1,300}))`;
const after = (program: string, flag: string): string => String.raw`\b(?:${program})\b[^\n;&|]{0,400}? ${flag}${WORD}`;

/**
 * Places where a command or its output holds a secret, whatever the value looks like. They are good enough to hide
 * something by, and too loose to accuse code with. A pattern is tried only on text that matches its clue.
 */
export const PLACES: [clue: RegExp, pattern: string, flags?: string][] = [
  [/[A-Z]=/, `(?:PASS(?:WORD|WD|PHRASE)|_PASS|SECRET|TOKEN|CREDENTIALS?|_PWD?|_AUTH|_KEY(?:_BASE)?|APIKEY)=${WORD}`],
  [/--/, String.raw`(?<![\w-])--(?!no-)[\w-]{0,30}${SECRET_NAME}[= ]${WORD}`, 'i'],
  [/=/, String.raw`(?:${SECRET_NAME}|[?&]sig(?:nature)?|;pwd)=([^\s"'\`$;&,(){}<>\\=]{3,300})(?=[\s"'&;\\]|$)`, 'i'],
  [/["']/, String.raw`${SECRET_NAME}(?:\\?["'])? ?(?::|=>?) ?\\?["']([^\s"'$<{\\]{4,300})(?=\\?["'])`, 'i'],
  [
    /:/,
    String.raw`\b(?:authorization: ?(?:\w{3,10} )?|x-[\w-]{0,30}(?:key|token): ?|cookie: ?[\w.-]{1,60}=)([\w+/.~=%-]{8,})`,
    'i',
  ],
  [
    /curl|http/,
    String.raw`\b(?:curl|https?)\b[^\n;&|]{0,400}? (?:-[a-zA-Z]{0,6}[uUa] ?|--(?:proxy-)?user[= ]|--auth[= ])(?:\\?["'])?[^\s:"']{0,100}:(?!//)([^\s"'$\\]{1,300})`,
  ],
  [/mysql|maria/, after('mysql\\w*|mariadb[\\w-]*', '-p')],
  [/sshpass|login|mongo/, after('sshpass|(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)', '-p ?')],
  [/-cli/, after('redis-cli|valkey-cli', '-a ')],
  [/sqlcmd/, after('sqlcmd', '-P ?')],
  [/pass:/, ` -pass(?:in|out)? pass:${WORD}`],
  [/password '/i, String.raw`\b(?:with|encrypted|login) password '([^'"\\\n]{1,300})`, 'i'],
  [/identified/i, String.raw`\bidentified by '([^'"\\\n]{1,300})`, 'i'],
  // Most providers now issue a short prefix and a long random tail. Hosts name their calls and messages so too.
  [
    /[_-][A-Za-z0-9]{32}/,
    String.raw`(?<![\w/])(?!(?:sha\d+|toolu|call|msg|req|resp)[_-])[a-z]{2,10}(?:_(?:live|test|prod))?[_-](?=[A-Za-z]{0,60}\d)(?=[a-z\d]{0,60}[A-Z])(?=[A-Z\d]{0,60}[a-z])[A-Za-z0-9]{32,}(?![./]?\w)`,
  ],
];

/** Defaults and stand-ins, which guard nothing and are also ordinary words. */
export const isStandIn = (value: string): boolean =>
  /^(?:true|false|null|none|undefined|yes|no|on|off|\d{1,3}|\*+|x+|…|\.+|\[redacted\]?|(?:my|your|the)?[_-]?(?:password|pass|secret|token|key)|test(?:ing)?|dummy|fake|example|change[_-]?me|postgres|mysql|redis|root|admin|guest|default|local(?:host)?|development|production|include|same-origin|required|string)$/i.test(
    value,
  );
