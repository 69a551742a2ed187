// The fibres, projected along each axis.

import { Chart, fillBox, strokeLine, themeColor, writeLabel } from "../kit/chart.js";
import { el } from "../kit/dom.js";

const MARGIN = 20;
const SCALE_BAR = 20;
/** Up to this many fibres are drawn bold, when they are unlabelled or chosen. */
const FEW = 50;

/** The axes that run across, up and towards the eye, and the letters at the left, right, bottom and top. */
const PROJECTIONS = [
  { title: "From above", across: 0, up: 1, nearness: (point) => point[2], letters: "LRPA" },
  { title: "From behind", across: 0, up: 2, nearness: (point) => -point[1], letters: "LRIS" },
  { title: "From the right", across: 1, up: 2, nearness: (point) => point[0], letters: "PAIS" },
];

export class Views {
  #fibers;
  #bounds;
  #chosen = null;
  #charts;

  constructor(bundles) {
    this.#fibers = bundles.flatMap((bundle) => bundle.fibers.map((points) => ({ bundle, points })));
    const points = this.#fibers.flatMap((fiber) => fiber.points);
    const widen =
      (axis) =>
      ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])];
    this.#bounds = [0, 1, 2].map((axis) => points.reduce(widen(axis), [Infinity, -Infinity]));
    this.#charts = PROJECTIONS.map(
      (projection) =>
        new Chart("view", projection.title, (pen, size) => this.#paint(pen, size, projection)),
    );
    const figures = this.#charts.map((chart, index) =>
      el("div.card", el("h3", PROJECTIONS[index].title), chart.canvas),
    );
    this.node = el("section.views", figures);
  }

  /** Fades all but one bundle, or with null none. */
  choose(bundle) {
    this.#chosen = bundle;
    for (const chart of this.#charts) chart.redraw();
  }

  #paint(pen, size, { across, up, nearness, letters }) {
    const scale =
      (size - 2 * MARGIN) / Math.max(1, ...this.#bounds.map(([low, high]) => high - low));
    const offset = (point, axis) =>
      (point[axis] - (this.#bounds[axis][0] + this.#bounds[axis][1]) / 2) * scale;
    const [ink, halo, faded] = ["ink", "card", "line"].map(themeColor);
    const isInFront = ({ bundle }) =>
      this.#chosen ? bundle === this.#chosen : !bundle.isLabelled && bundle.count <= FEW;
    const layer = (fiber) => (isInFront(fiber) ? 2 : Number(fiber.bundle.isLabelled));
    const depth = ({ points }) => nearness(points[points.length >> 1]);
    for (const fiber of this.#fibers.toSorted(
      (a, b) => layer(a) - layer(b) || depth(a) - depth(b),
    )) {
      const line = fiber.points.map((point) => [
        size / 2 + offset(point, across),
        size / 2 - offset(point, up),
      ]);
      const stroke = (color, lineWidth, globalAlpha) =>
        strokeLine(Object.assign(pen, { lineWidth, globalAlpha }), color, line);
      const color = fiber.bundle.isLabelled ? fiber.bundle.color : ink;
      if (isInFront(fiber) && fiber.bundle.count <= FEW) {
        stroke(halo, 5, 1);
        stroke(color, 2, 1);
      } else if (this.#chosen && !isInFront(fiber)) stroke(faded, 1, 0.5);
      else stroke(color, 1, layer(fiber) === 0 ? 0.25 : 0.6);
    }
    fillBox(pen, themeColor("muted"), [2, size - 4, Math.min(SCALE_BAR * scale, size), 2]);
    writeLabel(pen, `${SCALE_BAR} mm`, [2, size - 12], "left");
    const places = [
      [6, size / 2],
      [size - 6, size / 2],
      [size / 2, size - 6],
      [size / 2, 7],
    ];
    for (const [side, place] of places.entries()) writeLabel(pen, letters[side], place);
  }
}
