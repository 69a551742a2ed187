const { names, texts, labels, order, merges, clusters, heat } = DATA;
const [TREE, STRIP, MAP, PAGE] = [150, 14, 596, 30];
const canvas = document.getElementById("map");
const context = surface(canvas, TREE + STRIP + MAP, MAP);
const placeOf = [];
const clusterOf = [];
order.forEach((item, place) => (placeOf[item] = place));
clusters.forEach((cluster, index) => cluster.members.forEach((item) => (clusterOf[item] = index)));
let [from, to] = [0, order.length];

const colorOf = (index) => (clusters[index].members.length > 1 ? groupColor(index) : "#c3c9d2");
const rowY = (place) => ((place - from) / (to - from)) * MAP;
const placeAt = (pixel) => Math.min(to - 1, Math.max(from, from + Math.floor((pixel / MAP) * (to - from))));
const brief = (value) => String(Number(value.toPrecision(2)));

function levelAt(a, b) {
  const [row, column] = [Math.max(a, b), Math.min(a, b)].map((place) => Math.floor(place / heat.step));
  return heat.cells.charCodeAt((row * (row + 1)) / 2 + column) - heat.first;
}

function shade(level) {
  const far = (level / (heat.levels.length - 1)) ** 0.6;
  return [12 + 240 * far ** 1.7, 44 + 208 * far, 104 + 148 * far ** 0.8, 255];
}

function drawMap() {
  const side = Math.min(to - from, 2 * MAP);
  const image = new ImageData(side, side);
  const shades = heat.levels.map((_, level) => shade(level));
  const places = Array.from({ length: side }, (_, pixel) => placeAt(((pixel + 0.5) / side) * MAP));
  places.forEach((a, y) => places.forEach((b, x) => image.data.set(shades[levelAt(a, b)], 4 * (y * side + x))));
  const picture = element("canvas", { width: side, height: side });
  picture.getContext("2d").putImageData(image, 0, 0);
  context.imageSmoothingEnabled = side > MAP;
  context.drawImage(picture, TREE + STRIP, 0, MAP, MAP);
  for (let place = from; place < to; place++) {
    context.fillStyle = colorOf(clusterOf[order[place]]);
    context.fillRect(TREE + 2, rowY(place), STRIP - 4, MAP / (to - from) + 0.5);
  }
}

function drawTree() {
  const nodes = placeOf.map((place, item) => ({ first: place, last: place, middle: place + 0.5, height: 0, cluster: clusterOf[item] }));
  for (const [left, right, height] of merges) {
    const [a, b] = [nodes[left], nodes[right]];
    const cluster = a.cluster === b.cluster ? a.cluster : null;
    nodes.push({ a, b, first: a.first, last: b.last, middle: (a.middle + b.middle) / 2, height, cluster });
  }
  const shown = nodes.filter((node) => node.a && node.first >= from && node.last < to);
  const top = shown.reduce((most, node) => Math.max(most, node.height), Number.MIN_VALUE);
  const x = (node) => TREE - (TREE - 2) * (node.height / top);
  for (const { a, b, cluster, ...node } of shown) {
    context.strokeStyle = cluster === null ? "#7b8594" : colorOf(cluster);
    context.beginPath();
    for (const [at, child] of [[a, a], [node, a], [node, b], [b, b]]) context.lineTo(x(at), rowY(child.middle));
    context.stroke();
  }
}

function zoom(first, last) {
  [from, to] = [first, last + 1];
  document.getElementById("reset").hidden = to - from === order.length;
  context.clearRect(0, 0, TREE + STRIP + MAP, MAP);
  if (to > from) drawMap();
  drawTree();
}

function recordLine(item) {
  const label = labels[item] == null ? "" : ` (${labels[item]})`;
  return element("div", {}, element("b", {}, names[item]), label, " ", element("code", { className: "muted" }, texts[item]));
}

// Long lists grow a page at a time, so that thousands of records stay quick.
function paged(entries, render, start = 0) {
  const list = element("div", {}, ...entries.slice(start, start + PAGE).map(render));
  const left = entries.length - start - PAGE;
  const more = element("button", { onclick: () => more.replaceWith(paged(entries, render, start + PAGE)) }, `${left} more`);
  if (left > 0) list.append(more);
  return list;
}

function labelShares(members) {
  const counts = new Map();
  for (const item of members) if (labels[item] != null) counts.set(labels[item], (counts.get(labels[item]) ?? 0) + 1);
  const common = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 3);
  return common.map(([label, count]) => `${label} ${Math.round((100 * count) / members.length)}%`).join(", ");
}

function card({ index, found }, searching) {
  const { members, medoid, template } = clusters[index];
  const places = members.map((item) => placeOf[item]).sort((a, b) => a - b);
  const focus = element("button", { style: "float: right", onclick: () => zoom(places[0], places.at(-1)) }, "Zoom");
  const list = element("details", {}, element("summary", {}, searching ? `${found.length} found` : "Records"));
  list.addEventListener("toggle", () => list.append(paged(found, recordLine)), { once: true });
  list.open = searching;
  return element("div", { className: "card" }, focus,
    swatch(colorOf(index)), element("b", {}, `Cluster ${index + 1}`), ` · size ${members.length} · medoid ${names[medoid]}`,
    element("div", { className: "muted" }, labelShares(members)),
    element("pre", { style: "max-height: 8.4em; margin: 6px 0; overflow: auto" }, template ?? texts[medoid]), list);
}

function listClusters(text) {
  const matches = (item) => `${names[item]}\n${labels[item] ?? ""}\n${texts[item]}`.toLowerCase().includes(text.toLowerCase());
  const entries = clusters.map((cluster, index) => ({ index, found: cluster.members.filter(matches) }));
  const largest = entries.filter((entry) => entry.found.length).sort((a, b) => b.found.length - a.found.length);
  document.getElementById("clusters").replaceChildren(paged(largest, (entry) => card(entry, text !== "")));
}

function pointer(event) {
  const scale = (TREE + STRIP + MAP) / canvas.clientWidth;
  return [placeAt(event.offsetY * scale), placeAt(event.offsetX * scale - TREE - STRIP)];
}

let dragStart = null;
canvas.onpointerdown = (event) => ([dragStart] = pointer(event));
canvas.onpointerup = (event) => {
  const [row] = pointer(event);
  if (dragStart !== null && dragStart !== row) zoom(Math.min(dragStart, row), Math.max(dragStart, row));
  dragStart = null;
};
canvas.onpointermove = (event) => {
  const [row, column] = pointer(event);
  const what = heat.step > 1 ? "Mean distance here" : "Distance";
  const distance = element("div", {}, `${what}: about ${brief(heat.levels[levelAt(row, column)])}`);
  document.getElementById("hover").replaceChildren(distance, recordLine(order[row]), recordLine(order[column]));
};
document.getElementById("reset").onclick = () => zoom(0, order.length - 1);
document.getElementById("filter").oninput = (event) => listClusters(event.target.value);
for (const share of [0, 0.1, 0.5, 1]) {
  const level = Math.round(share * (heat.levels.length - 1));
  const color = `rgb(${shade(level).slice(0, 3)}); outline: 1px solid var(--line)`;
  document.getElementById("legend").append(swatch(color), brief(heat.levels[level]), "\u2003");
}
zoom(0, order.length - 1);
listClusters("");
