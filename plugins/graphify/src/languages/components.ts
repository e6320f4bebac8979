// Vue, Svelte and Astro files are markup around scripts, and only the scripts import anything.

/** A comment comes first, so that a script inside one is passed over. */
const SCRIPT =
  /<!--.*?(?:-->|$)|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^>"']){0,2000}?)(?:\/>|>(.*?)(?:<\/script\s*>|$))/dgis;
const FRONT_MATTER = /^\s*---(.*?)^---/dms;
const SOURCE = /(?<![\w:-])src=("[^"\n]+"|'[^'\n]+')/;
const IS_DATA = /\btype=["']?(?!module|(?:text|application)\/(?:java|type)script)[\w/]/i;

const lineBreaksIn = (text: string): string => text.replace(/[^\n]+/g, '');

/** The file's scripts, each on the lines where it stands. */
export function scriptsIn(text: string, path: string): string {
  const front = /\.astro$/i.test(path) ? FRONT_MATTER.exec(text) : null;
  let [scripts, done] = ['', 0];
  const take = (start: number, end: number, code = text.slice(start, end)): void => {
    scripts += `${lineBreaksIn(text.slice(done, start))};${code}`;
    done = end;
  };
  if (front?.index === 0) take(...(front.indices?.[1] ?? [0, 0]));
  for (const { 1: attributes, index, indices } of text.matchAll(SCRIPT)) {
    if (attributes === undefined || index < done || IS_DATA.test(attributes)) continue;
    const source = SOURCE.exec(attributes)?.[1];
    if (source) take(index, index, `import ${source}`);
    else if (indices?.[2]) take(...indices[2]);
  }
  return scripts;
}
