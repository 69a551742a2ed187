// The map's panel: zooming, and pointing at pairs by mouse or keyboard.

import { Chart, themeColor } from "../kit/chart.js";
import { button, el, fill, reveal } from "../kit/dom.js";
import { listen } from "../kit/gestures.js";
import { clamp, counted, whole } from "../kit/numbers.js";
import { showTooltip } from "../kit/overlays.js";
import { pairSummary, showPair, showRecord } from "./inspect.js";
import { heatImage, paintFound, paintLegend, paintMap, paintOutline, squareOf } from "./paint.js";
import { clusterAt, records } from "./records.js";
import { MapView } from "./view.js";

const ALL = { start: 0, end: records.length };
const HELP = "Point at a cell to compare two records, click for more, drag to zoom.";

export class DistanceMap {
  #chart = new Chart("map", "Heat map of the distances", (pen) => this.#paint(pen));
  #status = el("span.muted", { role: "status" });
  #reset = button("Show all", () => this.zoom(ALL));
  #scene;
  #found = [];
  #cursor;
  #outline;
  node = el(
    "section.card.stack.distances",
    el("div.bar", el("h2", "Distances"), this.#status, el("span.end", this.#reset)),
    this.#chart.canvas,
    el("p.muted.small", HELP),
  );

  constructor() {
    const step = (rows, columns) => (event) => {
      const stride = event.shiftKey ? 10 : 1;
      this.#point([this.#cursor[0] + rows * stride, this.#cursor[1] + columns * stride]);
    };
    listen(this.#chart.canvas, {
      point: (at) => this.#point(this.#cellAt(at)),
      pick: (at) => this.#open(this.#cellAt(at)),
      leave: () => this.#setOutline(null),
      drag: (from, to, isDone) => this.#drag(this.#cellAt(from), this.#cellAt(to), isDone),
      keys: {
        ArrowUp: step(-1, 0),
        ArrowDown: step(1, 0),
        ArrowLeft: step(0, -1),
        ArrowRight: step(0, 1),
        Enter: () => this.#open(this.#cursor),
        "+": () => this.#zoomAroundCursor(0.5),
        "-": () => this.#zoomAroundCursor(2),
      },
    });
    this.#setView(ALL);
  }

  zoom(places) {
    this.#setView(places);
    reveal(this.node);
  }

  /** Marks the records at these places, and zooms out if the first is not in view. */
  mark(found) {
    this.#found = found;
    if (found.length > 0 && this.#scene.view.rowOf(found[0]) < 0) this.#setView(ALL);
    this.#chart.redraw();
  }

  #setView(places) {
    const view = new MapView(places);
    this.#scene = { view, merges: view.merges() };
    this.#cursor = [0, 0];
    this.#setOutline(null);
    const [count, cluster] = [places.end - places.start, clusterAt[places.start]];
    const isCluster = cluster?.places.start === places.start && cluster.places.end === places.end;
    const sample = view.rows.length < count && `an even sample of ${whole(view.rows.length)} of `;
    fill(this.#status, isCluster && `${cluster.name}: `, sample, counted(count, "record"));
    this.#reset.ariaDisabled = count === records.length;
  }

  #zoomAroundCursor(factor) {
    const { rows, places } = this.#scene.view;
    const centre = rows[this.#cursor[0]];
    const count = clamp(
      Math.ceil((places.end - places.start) * factor),
      Math.min(2, ALL.end),
      ALL.end,
    );
    const start = clamp(centre - (count >> 1), 0, ALL.end - count);
    if (new MapView({ start, end: start + count }).rows.length < 2) return;
    this.#setView({ start, end: start + count });
    this.#point([0, 1].map(() => this.#scene.view.rowOf(centre)));
  }

  #cellAt([x, y]) {
    const { left, side } = squareOf(this.#chart);
    const count = this.#scene.view.rows.length;
    return [y, x - left].map((pixel) => clamp(Math.floor((pixel / side) * count), 0, count - 1));
  }

  #pairAt([row, column]) {
    const { view } = this.#scene;
    return [view.rows[row], view.rows[column], view.distance(row, column)];
  }

  #point(cell) {
    const count = this.#scene.view.rows.length;
    const [row, column] = cell.map((index) => clamp(index, 0, count - 1));
    const { left, side } = squareOf(this.#chart);
    this.#cursor = [row, column];
    this.#setOutline({ rows: [row, row], columns: [column, column] });
    const centre = [left + ((column + 0.5) / count) * side, ((row + 0.5) / count) * side];
    showTooltip(this.#chart.canvas, centre, pairSummary(...this.#pairAt(this.#cursor)));
  }

  #open(cell) {
    const [a, b, distance] = this.#pairAt(cell);
    if (a === b) showRecord(a);
    else showPair(a, b, distance);
  }

  /** A drag chooses rows, or columns if it spans more of those. */
  #drag(from, to, isDone) {
    const axis = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]) ? 0 : 1;
    const span = [from[axis], to[axis]].sort((a, b) => a - b);
    const { rows } = this.#scene.view;
    this.#setOutline({ rows: span, columns: span });
    if (isDone && span[0] < span[1]) this.zoom({ start: rows[span[0]], end: rows[span[1]] + 1 });
  }

  #setOutline(outline) {
    this.#outline = outline;
    this.#chart.redraw();
  }

  #paint(pen) {
    const [scene, square, theme] = [this.#scene, squareOf(this.#chart), themeColor("near")];
    if (scene.theme !== theme) Object.assign(scene, { theme, image: heatImage(scene.view) });
    paintMap(pen, square, scene);
    paintLegend(pen, square, scene.view);
    paintFound(pen, square, scene.view, this.#found);
    if (this.#outline) paintOutline(pen, square, scene.view, this.#outline);
  }
}
