const ENGLISH = `a about after again all also am an and any are as at be because been before being both but by can
could did do does doing each for from had has have having he her here him his how i if in into is it its just me my
no nor not of on once only onto or other our please shall she should so some such than that the their them then there
these they this those to too until us very was we were what when where which while who whom whose why will with would
you your aren't can't couldn't didn't doesn't don't hasn't haven't isn't shouldn't wasn't weren't won't wouldn't`;

const CHINESE = '的 了 是 在 和 与 我 你 他 她 它 这 那 吗 呢 吧 把 被 请 也 都 就 个 们';

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/));
