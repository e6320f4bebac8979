// What a request speaks of, where that decides whether an odd change is the very thing that was asked for.
import { MENTIONS, type Mention } from '@keelson/contracts/intake';

const WORDS: Record<Mention, RegExp> = {
  wording:
    /comment|\b(?:\w*docs?|docstrings?|document\w*|typos?|spell\w*|grammar|wording|reword\w*|explain\w*|explanat\w+|descri[bp]\w+|clarif\w+|annotat\w+|(?:say|state|mention|note|write down) (?:\S+ ){0,4}(?:why|how|what)|a note|help text|links?|urls?|(?<!for )examples?|licen[cs]e\w*|copyright|banner|todos?|fixmes?|dead code|(?:re)?formatt\w+|indent\w*|white ?space|blank lines?|line (?:end|length)\w*|style|prettier|\w*lint\w*|noqa|ts-\w+|pragmas?|directives?|shebang|build tags?)\b|注释|文档|说明|格式|缩进|错别字|コメント|ドキュメント|説明|整形|誤字|주석|문서|설명|오타|서식/i,
  chance:
    /random|\b(?:chance|probab\w+|percent|dice|die|coin|shuffl\w+|jitter|noise|lottery|raffle|sampl\w+|simulat\w+|generat\w+|unique|one of)\b|随机|ランダム|乱数|무작위|랜덤|난수/i,
  stand_in:
    /\b(?:mock\w*|fake\w*|dummy|stub\w*|placeholder|hard-?cod\w+|demo|made-up|for now|(?:sample|seed|static|test) data)\b|假数据|模拟|モック|ダミー|가짜|더미/i,
  equality:
    /equal|equiv|compar|\b(\w+)\([^()]*\) ?===? ?(?:new )?\1\(|\b(?:__eq__|eq|valueOf|same|identi\w+|\w*duplicat\w+|dedup\w*|toleran\w+|approx\w*|epsilon)\b|相等|比较|相同|等し|等価|比較|同一|비교|동일/i,
  outside_source:
    /\b(?:from|via|using|calls?|calling|quer(?:y|ies|ying)|asks?) (?:\S+ ){0,3}(?:api|service|server|backend|endpoint|database|db|disk|sensor|feed|https?:)\b|(?:从|调用).{0,12}(?:接口|数据库|服务|API)|(?:API|データベース|サーバー?)から|(?:API|데이터베이스|서버)에서/i,
};

export const mentionsIn = (text: string): Mention[] => MENTIONS.filter((mention) => WORDS[mention].test(text));
