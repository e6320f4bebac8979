import { group, phrases, type Signals } from '../phrasebook.ts';

const WHOLE = group`(?:(?:the|this|my|our) (?:whole |entire )?(?:app|application|project|site|website|product|code|codebase|repo|repository|system)|everything|things)`;

export const SIGNALS: Signals = {
  promptWork: phrases`system prompts?|prompt (?:template|file|wording)s?|(?:the|this|our) prompt for|(?:claude|agents|skill|soul)\.md|cursor rules?|(?:api|output) contract|agent(?:'s)? instructions`,
  agentWork: phrases`(?:create|add|write|build|make|upgrade|improve|design|need) (?:[\w-]+ ){0,3}(?<!user[ -])(?:(?:sub-?)?agent|skill)(?! (?:level|field|string))`,
  review: phrases`review|audit|verify|double.check|roll ?back|revert|public-ready|ready to (?:ship|merge|release)`,
  research: phrases`
    research|search (?:the web|online)|look (?:it |this )?up online|third-party|state of the art|best practices? (?:for|in)|competitors?|alternatives? to|pricing of|still (?:maintained|supported)|end.of.life|cve-\d[\d-]*
    (?:which|what|best|find an?|recommend an?) (?:[\w-]+ ){0,2}(?:library|libraries|tool|package|framework|provider|mcp server)(?! (?:do|does|are|is) (?:we|this|used))|(?:latest|newest|current) (?:stable |lts )?(?:version|release|docs|pricing|api)|(?:latest|newest) (?:(?!(?:to|in|of|on|for|from|and|the|our|my) )\S+ ){1,3}(?:api|sdk|docs|documentation|spec)|official (?:docs|documentation)|breaking changes in|what's new in`,
  strategy: phrases`
    which (?:route|approach|direction|path|way|option|strategy) (?:should|would|is|to|do)|what (?:should|do) (?:i|we) (?:build|do|tackle|focus on|work on|prioriti[sz]e)|(?:know|sure) (?:what to build|where to (?:start|begin))|roadmap for|(?:our|the|product) strategy for
    prioriti[sz]e (?:these|the backlog|our|features)|build (?:or|vs\.?) buy|should (?:i|we) [^.?]{3,80} or|is it worth (?:build|rewrit|migrat|mov|switch)\w+|pivot to|go.to.market`,
  cleanup: phrases`(?:clean ?up|tidy(?: up)?|declutter|reorgani[sz]e|restructure|organi[sz]e) (?:up )?(?:the |this |our |my )?(?:whole |entire )?(?:repo|repository|project|codebase|docs|documentation|root|(?:folder|directory|file) (?:structure|layout)|folders|directories)|(?:repo|repository|project root|docs folder) is (?:a mess|messy|cluttered)|too many (?:files|folders)`,
  decision: phrases`should (?:i|we) (?:\w+ )?(?:merge|close|release|ship|approve|accept|reopen|publish)|(?:ready|safe|ok(?:ay)?|good) (?:to|for) (?:be )?(?:merge|ship|release|close|publish)d?|can (?:i|we) (?:safely )?(?:merge|close|release|ship)(?= (?:this|it|pr|issue|#|v?\d))|(?:which|triage) (?:the |our |of the )?(?:open )?(?:prs?|pull requests?|issues?)|go.no.go`,
  meta: phrases`(?:agent|skill)s?(?:'s?)? (?:governance|roles?|boundar\w+|responsibilit\w+|collaboration|orchestration|architecture|hand-?offs?)|between (?:the |our )?(?:sub-?)?agents|multi-agent|governance|which agent`,
  technical: phrases`architecture|tech stack|design patterns?|microservices?|monolith|monorepo|module (?:boundar\w+|structure)|(?:code|folder|project) (?:organi[sz]ation|structure)|data model|(?:database|schema|system) design|layering`,
  parallel: phrases`in parallel|(?:multiple|several|parallel|\d|two|three) (?:sub-?)?agents|fan[- ]out|review ?[+,] ?fix ?(?:\+|,|,? and) ?verify`,
  repeated: phrases`(?:still|keeps?) (?:fail|break|crash)\w*|still broken|(?:broke|broken|fails|failed|failing) again|same (?:error|bug|failure|problem) (?:again|as before)|(?:second|third|fourth) time`,
  feedback: phrases`you(?:'re| are) (?:too |so |being )?slow|one (?:at a time|by one) is (?:too )?slow|why (?:aren't|don't|didn't) you us\w+ (?:sub-?)?agents|stop (?:working|doing (?:it|this|them)) (?:serially|one by one)`,
  wishful: phrases`^(?:make ${WHOLE} (?:look |feel )?(?:a lot |much |more )?(?:better|nicer|great|good|modern|professional|awesome|production.ready)|(?:improve|optimi[sz]e|moderni[sz]e|overhaul|refactor|revamp|polish|redo) ${WHOLE})(?=\W*$)`,
  irreversible: phrases`^(?:delete|remove|wipe|purge|clear|drop|clean)(?: out| up)? (?:all )?(?:the |our )?(?:old|stale|unused|inactive|bad|junk) (?:\w+ )?(?:data|records|rows|users|accounts|tables|backups|uploads|customers)(?: (?:from|in) (?:the )?(?:production|database|db)(?: database| db)?)?(?=\W*$)`,
};
