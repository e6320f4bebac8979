// Finds the sentences of a prompt that tell the agent how to work, rather than what to do this once.
import { likeness, topicsOf } from '@keelson/search';
import { redact } from '@keelson/workspace';

export interface Correction {
  /** As a rule would say it. */
  text: string;
  wanted: string[];
  unwanted: string[];
  /** The user says that they have said it before. */
  insists?: boolean;
}

/** A longer prompt is a specification or a pasted log, whose "never" is not aimed at the agent's habits. */
const MAX_PROMPT_CHARS = 800;
const MAX_SENTENCE_CHARS = 200;

const INSISTS =
  /^(?:(?:as |like )?i(?:['’]ve| have)?(?: already| just)? (?:told you|said|asked you)(?: before| already| earlier)?(?: that| to)?|(?:once |(?:that(?:['’]s| is) )?wrong )?again(?=[,:!])|you (?:did it|forgot) again|how many times[^,:?]*|for the \w+ time|remember(?=[,:])|我(?:已经|都)?(?:跟你)?说过了?|再说一[次遍]|前にも言ったけど)[\s,:;!?，：、—-]*/i;
const LEAD_IN =
  /^(?:(?:no+(?=[,.!:—-]| (?:don|do|use|never|always|stop|please|we)\b)|nope|(?:that(?:['’]s| is) )?wrong|hey|ok(?:ay)?|ugh|wait|also|and|but|please|from now on|(?:can (?:we|you)|let['’]?s)(?= (?:please )?(?:use|always|never|stop \w+ing)\b)|in (?:the )?future)\b(?! \w+ (?:is|are)\b)|不对|不是|请)[\s,:;!，：—-]*/i;
const RETORT = /^(?:no+|nope|(?:that(?:['’]s| is) )?wrong)[,:!—-]/i;
const DIRECTS = [
  /^(?:don['’]?t|do not|never|always|avoid|stop \w+ing|only use|make sure (?:to|you) (?:always|never))\b/i,
  /^(?:we|you)(?: should| must)? (?:always|never)\b|^we (?:only |don['’]?t |do not )?use\b|^you (?:should(?: not|n['’]?t)|must(?: not|n['’]?t))\b/i,
  /^(?:(?:we|you) (?:should|must) (?:be )?)?(?:use|using|prefer|write|put|name|run|keep|import|call)\b.*(?:,? (?:and )?(?:not|never)|\binstead of|\brather than) \S/i,
  /不要|^别|[，,]别|不许|不准|禁止|总是|始终|永远|一律|以后|而不是/,
  /ないで|必ず|常に|ではなく|じゃなく|지 ?마|지 말|항상|반드시|말고/,
];
const THIS_ONCE =
  /\b(?:for now|right now|yet|this time|today|just (?:tell|let|answer|explain|check|look)|(?:change|fix|do|edit|modify|touch) anything|never ?mind|don['’]?t (?:worry|bother|know|care|think|forget))\b|暂时|这次|先别|先不|今回|이번/i;
const NEGATION =
  /\b(?:don['’]?t|not|no|never|avoid|stop|n['’]t|instead of|rather than)\b|不要|别|不许|不准|禁止|而不是|ないで|지 ?마|지 말/i;
const CLAUSE = /[,;，；、]| (?=(?:and )?(?:not|never) |instead of |rather than )|(?=而不是)/i;
/** Words of the telling, and not of what is told. */
const MANNER =
  /\b(?:avoid|stop|prefer|please|repo(?:sitory)?|codebase|rather|ever)\b|这个项目|总是|始终|永远|一律|以后|而不是|不要/gi;

function correctionIn(sentence: string, wasInsisted: boolean): Correction | undefined {
  let [text, insists] = [redact(sentence.trim()), wasInsisted];
  const isRetort = RETORT.test(text);
  for (let before = ''; before !== text; ) {
    before = text;
    insists ||= INSISTS.test(text);
    text = text.replace(INSISTS, '').replace(LEAD_IN, '');
  }
  text = text.replace(/^not to /i, 'Do not ').replace(/[,\s]*(?:please|again)?[.!。！\s]*$/i, '');
  const directs =
    DIRECTS.some((pattern) => pattern.test(text)) ||
    (insists && /^(?:use|run|put|write|keep|no)\b/i.test(text)) ||
    (isRetort && /^use\b/i.test(text));
  if (!directs || text.length > MAX_SENTENCE_CHARS || /[?？吗]$/.test(text) || THIS_ONCE.test(text)) return undefined;
  const clauses = text.split(CLAUSE);
  const topicsWhere = (negated: boolean): string[] =>
    topicsOf(
      clauses
        .filter((clause) => NEGATION.test(clause) === negated)
        .join(' ')
        .replace(MANNER, ' '),
    );
  const [wanted, unwanted] = [topicsWhere(false), topicsWhere(true)];
  if (wanted.length + unwanted.length === 0) return undefined;
  const stop = /[\u3040-\u9fff]$/.test(text) ? '。' : '.';
  return {
    text: text.charAt(0).toUpperCase() + text.slice(1) + stop,
    wanted,
    unwanted,
    insists: insists || undefined,
  };
}

export function correctionsIn(prompt: string): Correction[] {
  const own = prompt.slice(0, 20_000).replace(/```[\s\S]*?(?:```|$)|^>.*/gm, '');
  if (own.length > MAX_PROMPT_CHARS) return [];
  const sentences = own.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/);
  const insists = sentences.some((sentence) => INSISTS.test(sentence.trim()));
  return sentences.flatMap((sentence) => correctionIn(sentence, insists) ?? []);
}

const topicsIn = ({ wanted, unwanted }: Correction): string[] => [...new Set([...wanted, ...unwanted])];

/** The user has changed their mind. */
const contradicts = (one: Correction, other: Correction): boolean =>
  one.unwanted.some(
    (topic) => !one.wanted.includes(topic) && other.wanted.includes(topic) && !other.unwanted.includes(topic),
  );

export function repeats(now: Correction, earlier: Correction): boolean {
  if (contradicts(now, earlier) || contradicts(earlier, now)) return false;
  const { shared, cosine } = likeness(topicsIn(now), topicsIn(earlier));
  return cosine >= (now.insists ? 0.35 : shared > 1 ? 0.55 : 0.7);
}

/** Of two wordings, the one that says more. */
export const fuller = (now: Correction, earlier: Correction): Correction =>
  topicsIn(earlier).length > topicsIn(now).length ? earlier : now;
