const SIZE = 396;
const MARGIN = 24;
// The axes that run across and up, and the letters at the left, right, bottom and top.
const VIEWS = [
  { title: "From above", across: 0, up: 1, letters: "LRPA" },
  { title: "From behind", across: 0, up: 2, letters: "LRIS" },
  { title: "From the right", across: 1, up: 2, letters: "PAIS" },
];

const color = (index) => (DATA[index].labelled ? groupColor(index) : "#aab2bd");
const points = DATA.flatMap((bundle) => bundle.fibers.flat());
const bounds = [0, 1, 2].map((axis) =>
  points.reduce(([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])], [Infinity, -Infinity]),
);
const scale = (SIZE - 2 * MARGIN) / Math.max(1, ...bounds.map(([low, high]) => high - low));
const offset = (point, axis) => (point[axis] - (bounds[axis][0] + bounds[axis][1]) / 2) * scale;

for (const view of VIEWS) {
  const canvas = element("canvas", { style: "border: 1px solid var(--line); border-radius: 6px" });
  view.context = surface(canvas, SIZE, SIZE);
  document.getElementById("views").append(element("div", {}, element("h2", {}, view.title), canvas));
}

function draw({ context, across, up, letters }, chosen) {
  context.clearRect(0, 0, SIZE, SIZE);
  const depth = (fiber) => fiber[8][3 - across - up] * (across === 0 && up === 2 ? -1 : 1);
  const fibers = DATA.flatMap((bundle, index) => bundle.fibers.map((fiber) => ({ fiber, index })));
  const layer = ({ index }) => (index === chosen ? 2 : Number(DATA[index].labelled));
  fibers.sort((a, b) => layer(a) - layer(b) || depth(a.fiber) - depth(b.fiber));
  for (const { fiber, index } of fibers) {
    const faded = chosen !== null && index !== chosen;
    context.strokeStyle = faded ? "#dde2e9" : color(index);
    context.globalAlpha = faded ? 0.25 : 0.55;
    context.beginPath();
    for (const point of fiber) context.lineTo(SIZE / 2 + offset(point, across), SIZE / 2 - offset(point, up));
    context.stroke();
  }
  Object.assign(context, { globalAlpha: 1, fillStyle: "#5d6877", font: "12px system-ui", textAlign: "center" });
  const places = [[10, SIZE / 2], [SIZE - 10, SIZE / 2], [SIZE / 2, SIZE - 6], [SIZE / 2, 15]];
  places.forEach(([x, y], side) => context.fillText(letters[side], x, y));
  context.fillRect(10, SIZE - 10, Math.min(20 * scale, SIZE), 2);
  context.fillText("20 mm", 30, SIZE - 15);
}

let shown = null;
function show(chosen) {
  shown = chosen;
  VIEWS.forEach((view) => draw(view, chosen));
  rows.forEach((row, index) => (row.style.fontWeight = index === chosen ? "bold" : ""));
}

const rows = DATA.map((bundle, index) =>
  element(
    "tr",
    { style: "cursor: pointer", onclick: () => show(shown === index ? null : index) },
    element("td", {}, swatch(color(index)), bundle.name),
    element("td", { className: "number" }, bundle.count),
    element("td", { className: "number" }, bundle.length),
    element("td", {}, element("code", {}, bundle.labelled ? bundle.string : "")),
  ),
);
rows.forEach((row) => document.getElementById("bundles").append(row));
show(null);
