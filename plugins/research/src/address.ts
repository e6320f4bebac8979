// One name for a page, however its address is written.
import { redact } from '@keelson/workspace';

const TRACKING = /^(utm_.*|ref|ref_src|fbclid|gclid|hl|lang|locale|plain|raw|_)$/i;
const CREDENTIAL = /token|secret|passw|signature|credential|^(api_?)?key$|^sig$|^auth/i;
const SEARCH_SITE = /(^|\.)(google\.[a-z.]+|bing\.com|duckduckgo\.com|baidu\.com|kagi\.com|naver\.com)$/;

/** Without a password, a token or a fragment. Undefined for what is no web address. */
export function urlOf(text: string): URL | undefined {
  const bare = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?(\/|$)/.test(text);
  const whole = bare ? `https://${text}` : text;
  if (!/^https?:\/\//i.test(whole) || !URL.canParse(whole)) return undefined;
  const url = Object.assign(new URL(whole), { username: '', password: '' });
  // A fragment that is a path picks the page of a single-page site.
  if (!/^#!?\//.test(url.hash)) url.hash = '';
  for (const name of [...url.searchParams.keys()]) {
    if (TRACKING.test(name) || CREDENTIAL.test(name)) url.searchParams.delete(name);
  }
  url.searchParams.sort();
  return url;
}

export function pageName({ host, pathname, search, hash }: URL): string {
  const page = `${host.replace(/^www\./, '')}${pathname.replace(/\/(index\.html?)?$/, '')}`
    .replace(/^raw\.githubusercontent\.com\/([^/]+\/[^/]+)\/(refs\/heads\/)?/, 'github.com/$1/blob/')
    .replace(/^api\.github\.com\/repos\//, 'github.com/')
    .replace(/^(github\.com\/[^/]+\/[^/]+)\/pulls\/(?=\d)/, '$1/pull/');
  return redact(`${page}${search}${hash}`).slice(0, 500);
}

/** A page of results shows only snippets of its sources. */
export function isSearchPage({ hostname, pathname, searchParams }: URL): boolean {
  const asks = ['q', 'query', 'wd', 'text', 'search'].some((name) => searchParams.has(name));
  return asks && (SEARCH_SITE.test(hostname) || /\bsearch\b/i.test(`${hostname}${pathname}`));
}
