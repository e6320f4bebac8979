/** The page's script for the canvas. It draws only what is large enough to read, so zooming in shows more. */
export const MAP = `
const data = JSON.parse(document.getElementById('data').textContent);
const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');
const dark = matchMedia('(prefers-color-scheme: dark)');
const view = { x: 0, y: 0, scale: 1 };
const state = { tiles: [], boxes: [], arrows: [], selected: -1, lit: null };
const COLOURED = 16, ARROWS = 12;
for (const file of data.files) Object.assign(file, { uses: [], usedBy: [] });
for (const [from, to, relation, doubt] of data.edges) {
  data.files[from].uses.push([to, relation, doubt]);
  data.files[to].usedBy.push([from, relation, doubt]);
}

const colourOf = (community) => 'hsl(' + ((210 + community * 137.5) % 360) + ' ' +
  (community < COLOURED ? (dark.matches ? 38 : 62) : 6) + '% ' + (dark.matches ? 30 : 80) + '%)';
const ink = (name) => getComputedStyle(canvas).getPropertyValue('--' + name);
const onScreen = ([x, y, w, h]) => [x * view.scale + view.x, y * view.scale + view.y, w * view.scale, h * view.scale];
const middle = ([x, y, w, h]) => [x + w / 2, y + h / 2];

function useLayout(name) {
  state.tiles = data.layouts[name];
  const regionOf = [];
  // A group that takes much of the map is too coarse to be an arrow's end.
  const visit = (tile, region) => {
    if (!tile.children) return [(state.boxes[tile.leaf] = tile.box), (regionOf[tile.leaf] = region)];
    const isLarge = name === 'folders' && tile.box[2] * tile.box[3] > (data.world[2] * data.world[3]) / 6;
    for (const child of tile.children) visit(child, region ?? (isLarge ? undefined : tile));
  };
  for (const tile of state.tiles) visit(tile);
  const counts = new Map();
  for (const [from, to] of data.edges) {
    const [a, b] = [regionOf[from], regionOf[to]];
    if (!a || !b || a === b) continue;
    const key = a.box + ' ' + b.box;
    counts.set(key, [a.box, b.box, (counts.get(key)?.[2] ?? 0) + 1]);
  }
  state.arrows = [...counts.values()].sort((a, b) => b[2] - a[2]).slice(0, ARROWS);
}

function show(boxes) {
  const [left, top] = [0, 1].map((at) => boxes.reduce((least, box) => Math.min(least, box[at]), Infinity));
  const [right, bottom] = [0, 1].map((at) => boxes.reduce((most, box) => Math.max(most, box[at] + box[at + 2]), 0));
  view.scale = 0.98 * Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top));
  view.x = (canvas.clientWidth - (left + right) * view.scale) / 2;
  view.y = (canvas.clientHeight - (top + bottom) * view.scale) / 2;
  draw();
}

function label(text, x, y, width, font) {
  pen.font = font + ' system-ui, sans-serif';
  const fitting = Math.floor((text.length * width) / pen.measureText(text).width);
  if (fitting >= text.length) pen.fillText(text, x, y);
  else if (fitting > 5) pen.fillText(text.slice(0, fitting - 2) + '…', x, y);
}

function drawTile(tile, inks) {
  const [x, y, w, h] = onScreen(tile.box);
  if (x > canvas.clientWidth || y > canvas.clientHeight || x + w < 0 || y + h < 0) return;
  const gap = Math.min(0.5, w / 8, h / 8), file = data.files[tile.leaf];
  pen.globalAlpha = file && state.lit && !state.lit.has(tile.leaf) ? 0.22 : 1;
  pen.fillStyle = file ? colourOf(file.community) : inks.group;
  pen.fillRect(x + gap, y + gap, w - 2 * gap, h - 2 * gap);
  pen.fillStyle = inks.text;
  if (file) {
    if (state.lit?.has(tile.leaf) && state.lit.size < 400) pen.strokeRect(x, y, w, h);
    pen.globalAlpha = Math.max(pen.globalAlpha, 0.55);
    if (w > 34 && h > 14) label(file.name, x + 3, y + Math.min(h / 2, 11), w - 5, '11px');
    return;
  }
  const band = tile.children[0].box[1] * view.scale + view.y - y, size = Math.min(15, band - 1);
  if (size >= 9) label(tile.name, Math.max(x, 0) + 4, y + band / 2 + 1, w + Math.min(x, 0) - 6, '600 ' + size + 'px');
  for (const child of tile.children) drawTile(child, inks);
}

function arrow(from, to, colour, width, dashed) {
  const [[x1, y1], [x2, y2]] = [middle(onScreen(from)), middle(onScreen(to))];
  const [cx, cy] = [(x1 + x2) / 2 + (y2 - y1) / 6, (y1 + y2) / 2 - (x2 - x1) / 6];
  const [angle, head] = [Math.atan2(y2 - cy, x2 - cx), 6 + 2 * width];
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
  pen.setLineDash(dashed ? [4, 4] : []);
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.quadraticCurveTo(cx, cy, x2 - (head / 2) * Math.cos(angle), y2 - (head / 2) * Math.sin(angle));
  pen.stroke();
  pen.beginPath();
  pen.moveTo(x2, y2);
  for (const turn of [-0.4, 0.4]) pen.lineTo(x2 - head * Math.cos(angle + turn), y2 - head * Math.sin(angle + turn));
  pen.fill();
}

function draw() {
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const inks = Object.fromEntries(['text', 'group', 'uses', 'used'].map((name) => [name, ink(name)]));
  Object.assign(pen, { textBaseline: 'middle', strokeStyle: inks.text, lineWidth: 0.7 });
  for (const tile of state.tiles) drawTile(tile, inks);
  const [file, own] = [data.files[state.selected], state.boxes[state.selected]];
  const isWhole = !state.lit && data.world[2] * view.scale < 1.5 * canvas.clientWidth;
  pen.globalAlpha = 0.4;
  for (const [from, to, count] of isWhole ? state.arrows : []) arrow(from, to, inks.text, 1 + (4 * count) / state.arrows[0][2]);
  if (!file) return;
  // The more lines there are, the fainter each.
  pen.globalAlpha = Math.max(0.12, Math.min(0.85, 25 / (file.uses.length + file.usedBy.length)));
  for (const [other, , doubt] of file.usedBy) arrow(state.boxes[other], own, inks.used, 1.2, doubt === 2);
  for (const [other, , doubt] of file.uses) arrow(own, state.boxes[other], inks.uses, 1.2, doubt === 2);
  Object.assign(pen, { globalAlpha: 1, strokeStyle: inks.text, lineWidth: 3 });
  pen.setLineDash([]);
  pen.strokeRect(...onScreen(own));
}

function tileAt({ offsetX, offsetY }, tiles = state.tiles) {
  const tile = tiles.find(({ box }) => {
    const [x, y, w, h] = onScreen(box);
    return offsetX >= x && offsetX < x + w && offsetY >= y && offsetY < y + h;
  });
  return (tile?.children && tileAt({ offsetX, offsetY }, tile.children)) || tile;
}

let dragged = 0;
canvas.onpointerdown = () => { dragged = 0; };
canvas.onpointermove = (event) => {
  const tile = tileAt(event);
  canvas.title = data.files[tile?.leaf]?.path ?? tile?.name ?? '';
  if (!event.buttons) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  Object.assign(view, { x: view.x + event.movementX, y: view.y + event.movementY });
  draw();
};
canvas.onclick = (event) => {
  const tile = dragged < 4 && tileAt(event);
  if (tile) tile.children ? show([tile.box]) : select(tile.leaf, false);
};
canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  const factor = Math.min(400, Math.max(0.2, view.scale * Math.exp(-event.deltaY / 400))) / view.scale;
  view.x = event.offsetX - (event.offsetX - view.x) * factor;
  view.y = event.offsetY - (event.offsetY - view.y) * factor;
  view.scale *= factor;
  draw();
}, { passive: false });
onresize = dark.onchange = draw;
`;
