// Painting the map: the dendrogram, the clusters' strip, the heat map, its marks and its legend.

import { fillBox, strokeLine, themeColor, writeLabel } from "../kit/chart.js";
import { el } from "../kit/dom.js";
import { DATA } from "../kit/frame.js";
import { clamp, linear, lowerBound, ticks } from "../kit/numbers.js";
import { clusterAt } from "./records.js";

const STRIP = 18;
const MARKS = 12;
const LEGEND = 44;
const SHADES = 256;

/** Where the square of the heat map lies on a canvas. */
export function squareOf({ width, height }) {
  const tree = DATA.heights.length > 0 ? Math.round(0.14 * width) : 0;
  return { left: tree + STRIP, side: Math.min(width - tree - STRIP - MARKS, height - LEGEND) };
}

function ramp(pen, from, to) {
  const gradient = pen.createLinearGradient(from, 0, to, 0);
  for (const [stop, name] of ["near", "middle", "far"].entries())
    gradient.addColorStop(stop / 2, themeColor(name));
  return gradient;
}

/** The heat map, with one pixel for each cell. */
export function heatImage(view) {
  const count = Math.max(1, view.rows.length);
  const palette = el("canvas", { width: SHADES, height: 1 }).getContext("2d");
  fillBox(palette, ramp(palette, 0, SHADES), [0, 0, SHADES, 1]);
  const shades = new Uint32Array(palette.getImageData(0, 0, SHADES, 1).data.buffer);
  const shadeOf = linear(view.shadedRange, [0, SHADES - 1]);
  const image = new ImageData(count, count);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < count; row++) {
    for (let column = 0; column <= row; column++) {
      const shade = shades[clamp(Math.round(shadeOf(view.distance(row, column))), 0, SHADES - 1)];
      pixels[row * count + column] = shade;
      pixels[column * count + row] = shade;
    }
  }
  const canvas = el("canvas", { width: count, height: count });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export function paintMap(pen, { left, side }, { view, image, merges }) {
  const cell = side / view.rows.length;
  pen.imageSmoothingEnabled = cell < 1;
  pen.drawImage(image, left, 0, side, side);
  paintStrip(pen, left - STRIP + 1, cell, view.rows);
  const x = linear([0, merges.at(-1)?.height], [left - STRIP, 1]);
  const neutral = themeColor("muted");
  for (const { upper, lower, height, cluster } of merges) {
    const corners = [
      [upper.height, upper],
      [height, upper],
      [height, lower],
      [lower.height, lower],
    ];
    strokeLine(
      pen,
      cluster?.color ?? neutral,
      corners.map(([at, child]) => [x(at), child.middle * cell]),
    );
  }
}

/** Each cluster's colour beside its rows, and its number where that fits. */
function paintStrip(pen, x, cell, rows) {
  for (let row = 0; row < rows.length; ) {
    const { color, number, places } = clusterAt[rows[row]];
    const end = lowerBound(rows, places.end);
    const [y, width, height] = [row * cell, STRIP - 3, (end - row) * cell];
    fillBox(pen, color, [x, y, width, height]);
    if (height >= 14)
      writeLabel(pen, number, [x + width / 2, y + height / 2], "center", "black", width);
    row = end;
  }
}

export function paintLegend(pen, { left, side }, { shadedRange }) {
  const [from, to] = [left + 60, left + side - 12];
  fillBox(pen, ramp(pen, from, to), [from, side + 12, to - from, 10]);
  writeLabel(pen, "distance", [left, side + 17], "left");
  const x = linear(shadedRange, [from, to]);
  for (const tick of ticks(...shadedRange, (to - from) / 55)) {
    fillBox(pen, themeColor("muted"), [x(tick), side + 22, 1, 4]);
    writeLabel(pen, tick, [x(tick), side + 34]);
  }
}

/** Marks the rows of the records `found`, and rings the first one's own cell. */
export function paintFound(pen, { left, side }, view, found) {
  const cell = side / view.rows.length;
  const rows = found.map((place) => view.rowOf(place));
  const color = themeColor("found");
  for (const row of new Set(rows)) {
    if (row >= 0) fillBox(pen, color, [left + side + 2, row * cell, MARKS - 2, Math.max(cell, 2)]);
  }
  if (!(rows[0] >= 0)) return;
  const middle = (rows[0] + 0.5) * cell;
  strokeLine(
    pen,
    color,
    [
      [left, middle],
      [left + side, middle],
    ],
    [3, 3],
  );
  pen.beginPath();
  pen.arc(left + middle, middle, 7, 0, 2 * Math.PI);
  pen.lineWidth = 2;
  pen.stroke();
}

/** Outlines the cells in the rows and columns from the first of each pair to the second. */
export function paintOutline(pen, { left, side }, view, { rows, columns }) {
  const cell = side / view.rows.length;
  const [height, width] = [rows, columns].map(([first, last]) => (last + 1 - first) * cell + 2);
  Object.assign(pen, { strokeStyle: themeColor("found"), lineWidth: 2 });
  pen.strokeRect(left + columns[0] * cell - 1, rows[0] * cell - 1, width, height);
}
