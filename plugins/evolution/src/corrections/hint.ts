/** A quick first look at every prompt. One with none of these words corrects nothing, and loads nothing more. */
export const MAY_CORRECT =
  /\b(don['’]?t|not?|nope|wrong|never|always|stop|avoid|instead|rather|told|said|asked|again|remember|times?|only use|we use|\w+n['’]t|must)\b|不要|别|不许|不准|禁止|总是|始终|永远|一律|以后|而不是|说过|ないで|必ず|常に|ではなく|じゃなく|지 ?마|지 말|항상|반드시|말고/i;
