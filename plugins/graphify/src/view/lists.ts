/** The page's script for the search box and the lists beside the map. It sets text, never markup. */
export const LISTS = `
const [search, layout, whole, lists] = ['search', 'layout', 'whole', 'lists'].map((id) => document.getElementById(id));
const ROWS = 100;
for (const each of document.querySelectorAll('[data-word]')) each.textContent = data.words[each.dataset.word];
document.title = data.words.title;
search.placeholder = data.words.search;
search.setAttribute('aria-label', data.words.search);
canvas.setAttribute('aria-label', data.words.map);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function row(community, text, detail, onclick) {
  const swatch = element('i');
  swatch.style.background = colourOf(community);
  return element('li', {}, element('button', { onclick }, swatch, text, element('small', {}, detail)));
}
const fileRow = (at, text, detail) => row(data.files[at].community, text, detail, () => select(at, true));

const list = (word, items, rowOf) => items.length === 0 ? [] : [
  element('h2', { className: word }, data.words[word] + ' (' + items.length + ')'),
  element('ul', {}, ...items.slice(0, ROWS).map(rowOf)),
];

function select(at, moves) {
  const { path, uses, usedBy, symbols } = data.files[at];
  Object.assign(state, { selected: at, lit: new Set([at, ...[...uses, ...usedBy].map(([other]) => other)]) });
  const edgeRow = ([other, relation, doubt]) =>
    fileRow(other, data.files[other].name + ' · ' + relation + (doubt ? ' ' + data.confidences[doubt] : ''), data.files[other].path);
  lists.replaceChildren(
    element('h2', {}, path),
    ...list('uses', uses, edgeRow),
    ...list('usedBy', usedBy, edgeRow),
    ...list('symbols', symbols, ([name, line]) => element('li', {}, name + ':' + line)),
  );
  const [x, y, w, h] = state.boxes[at];
  if (moves) show([[x - 3 * w, y - 3 * h, 7 * w, 7 * h], ...[...state.lit].map((each) => state.boxes[each])]);
  else draw();
}

function showCommunity(community) {
  const members = [...data.files.keys()].filter((at) => data.files[at].community === community);
  Object.assign(state, { selected: -1, lit: new Set(members) });
  show(members.map((at) => state.boxes[at]));
}

function showAll() {
  Object.assign(state, { selected: -1, lit: null });
  lists.replaceChildren(
    element('p', {}, data.words.help),
    ...list('hubs', data.hubs, ([at, name, users]) => fileRow(at, name + ' (' + users + ')', data.files[at].path)),
    ...list('communities', data.communities, ([name, size], at) => row(at, name + ' (' + size + ')', '', () => showCommunity(at))),
  );
  show([data.world]);
}

search.oninput = () => {
  const words = search.value.toLowerCase().split(' ').filter(Boolean);
  if (words.length === 0) return showAll();
  const found = [];
  const consider = (at, name, place) => {
    const [own, all] = [name.toLowerCase(), (name + ' ' + place).toLowerCase()];
    const fits = words.every((word) => all.includes(word));
    const inName = words.some((word) => own.includes(word));
    if (fits && (inName || place === data.files[at].path)) found.push([at, name, place, inName ? name.length : 1000]);
  };
  data.files.forEach(({ path, name, symbols }, at) => {
    consider(at, name, path);
    for (const [symbol, line] of symbols) consider(at, symbol, path + ':' + line);
  });
  found.sort((a, b) => a[3] - b[3] || data.files[b[0]].usedBy.length - data.files[a[0]].usedBy.length);
  Object.assign(state, { selected: -1, lit: new Set(found.map(([at]) => at)) });
  const rows = list('matches', found, ([at, name, place]) => fileRow(at, name, place));
  lists.replaceChildren(...(found.length > 0 ? rows : [element('p', {}, data.words.noMatch)]));
  show([data.world]);
};
search.onkeydown = ({ key }) => { if (key === 'Enter') lists.querySelector('button')?.click(); };
whole.onclick = () => { search.value = ''; showAll(); };
layout.onchange = () => { useLayout(layout.value); show([data.world]); };
useLayout(layout.value);
showAll();
`;
