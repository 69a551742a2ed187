// Painting the plot of the scores, with the time axis, and the plot of one stream.

import { fillBox, strokeLine, themeColor, writeLabel } from "../kit/chart.js";
import { DATA } from "../kit/frame.js";
import { clamp, linear, significant, ticks } from "../kit/numbers.js";
import {
  ends,
  incidents,
  middleOf,
  PLOT_LEFT,
  scores,
  starts,
  ticksOfSteps,
  timeOf,
} from "./timeline.js";
import { fenceOf, traceOf } from "./trace.js";

const AXIS_HEIGHT = 20;
const PADDING = 8;
/** An alarm or a gap is at least this many pixels wide, however short it is. */
const LEAST_BAND = 3;
const MOST_LABELLED_CATEGORIES = 5;

export function paintScores(pen, width, height, span) {
  const [x, bottom] = [span.xScale(width), height - AXIS_HEIGHT];
  const tallest = new Map();
  for (let slice = span.slices[0]; slice < span.slices[1]; slice++) {
    const pixel = Math.floor(x(starts[slice]));
    if (scores[slice] > (scores[tallest.get(pixel)] ?? 0)) tallest.set(pixel, slice);
  }
  const highest = Math.max(
    2 * DATA.threshold,
    ...[...tallest.values()].map((slice) => scores[slice]),
  );
  // Linear up to the threshold and logarithmic above, so that a score of thousands hides nothing.
  const below = linear([0, DATA.threshold], [bottom, 0.6 * bottom]);
  const above = linear([DATA.threshold, highest].map(Math.log), [0.6 * bottom, PADDING]);
  const y = (score) => (score > DATA.threshold ? above(Math.log(score)) : below(score));
  const [alarm, quiet] = [themeColor("alarm"), themeColor("muted")];
  paintTraining(pen, x, bottom, "training");
  for (const slice of tallest.values()) {
    const [score, band] = [scores[slice], [x(starts[slice]), x(ends[slice])]];
    if (score > DATA.threshold) paintBand(pen, alarm, band, [y(score), bottom]);
    else
      fillBox(
        pen,
        quiet,
        [Math.max(PLOT_LEFT, band[0]), y(score), Math.max(1, band[1] - band[0]), bottom - y(score)],
        0.45,
      );
  }
  strokeLine(
    pen,
    alarm,
    [
      [PLOT_LEFT, y(DATA.threshold)],
      [width, y(DATA.threshold)],
    ],
    [4, 4],
  );
  writeLabel(pen, `alarm ${DATA.threshold}`, [PLOT_LEFT - 6, y(DATA.threshold)], "right", alarm);
  writeLabel(pen, significant(highest), [PLOT_LEFT - 6, PADDING], "right");
  paintTimeAxis(pen, width, bottom, span);
}

function paintTimeAxis(pen, width, top, span) {
  const [x, color] = [span.xScale(width), themeColor("muted")];
  const labelWidth = pen.measureText(timeOf(span.slices[1] - 1)).width + 16;
  let free = 0;
  fillBox(pen, color, [PLOT_LEFT, top, width, 1]);
  for (const slice of span.labelledSlices(Math.ceil((width - PLOT_LEFT) / (labelWidth + 20)))) {
    const at = x(middleOf(slice));
    const centre = clamp(at, labelWidth / 2 - 8, width - labelWidth / 2 + 8);
    if (at < PLOT_LEFT || centre - labelWidth / 2 < free - 8) continue;
    fillBox(pen, color, [at, top, 1, 5]);
    writeLabel(pen, timeOf(slice), [centre, top + 13]);
    free = centre + labelWidth / 2 + 8;
  }
}

export function paintStream(pen, width, height, span, stream) {
  const x = span.xScale(width);
  const fence =
    stream.categories.length > 0 ? [-Infinity, Infinity] : fenceOf(stream.readings, span.slices);
  const { runs, gaps, outliers, range } = traceOf(stream, fence, span, x);
  const y = range[0] < range[1] ? linear(range, [height - PADDING, PADDING]) : () => height / 2;
  const [alarm, ink] = [themeColor("alarm"), themeColor("accent")];
  paintTraining(pen, x, height);
  for (const { steps, culprit, blamed } of incidents) {
    if (!blamed.includes(stream.index)) continue;
    const band = ticksOfSteps(steps).map(x);
    paintBand(pen, alarm, band, [0, height], tint(band) * (culprit === stream.index ? 1 : 0.35));
  }
  for (const gap of gaps) paintGap(pen, gap, height);
  if (runs.length > 0) paintValueAxis(pen, width, y, valueLabels(stream, range));
  for (const run of runs) {
    strokeLine(
      pen,
      ink,
      run.flatMap((column) => [
        [column.x, y(column.low)],
        [column.x, y(column.high)],
      ]),
    );
    const hasDots = run.length === 1 || width / span.length > 6;
    for (const column of hasDots ? run : [])
      fillBox(pen, ink, [column.x - 1.5, y(column.low) - 1.5, 3, 3]);
  }
  paintOutliers(pen, width, height, outliers, range);
}

function valueLabels({ categories }, [low, high]) {
  if (categories.length > 0) {
    const named = [...categories.entries()].filter(([value]) => low <= value && value <= high);
    return named.filter(
      (_, index) => index % Math.ceil(named.length / MOST_LABELLED_CATEGORIES) === 0,
    );
  }
  const round = ticks(low, high, 4);
  return (round.length > 1 ? round : [...new Set([low, high])]).map((value) => [
    value,
    String(value),
  ]);
}

function paintValueAxis(pen, width, y, labels) {
  for (const [value, label] of labels) {
    fillBox(pen, themeColor("line"), [PLOT_LEFT, Math.round(y(value)), width, 1], 0.7);
    writeLabel(pen, label, [PLOT_LEFT - 6, y(value)], "right", undefined, PLOT_LEFT - 6);
  }
}

/** An arrow at the edge for each reading that is off the scale, with its value where there is room. */
function paintOutliers(pen, width, height, outliers, [low]) {
  const color = themeColor("found");
  const free = { "▼": 0, "▲": 0 };
  for (const { x, value } of outliers) {
    const [arrow, y] = value < low ? ["▼", height - 6] : ["▲", 6];
    writeLabel(pen, arrow, [x, y], "center", color);
    if (x < free[arrow]) continue;
    const fitsAfter = x + 70 < width;
    writeLabel(
      pen,
      significant(value, 6),
      [x + (fitsAfter ? 8 : -8), y],
      fitsAfter ? "left" : "right",
      color,
    );
    free[arrow] = x + 140;
  }
}

/** The opacity of a band. A thin one needs more to be seen. */
const tint = ([from, to]) => (to - from > 12 ? 0.18 : 0.6);

function paintGap(pen, [from, to], height) {
  paintBand(pen, themeColor("muted"), [from, to], [0, height], tint([from, to]));
  if (to - from > 70) writeLabel(pen, "no readings", [(from + to) / 2, height / 2]);
}

function paintTraining(pen, x, height, label) {
  if (DATA.training === 0) return;
  const band = ticksOfSteps({ start: 0, end: DATA.training }).map(x);
  paintBand(pen, themeColor("faint"), band, [0, height]);
  if (label && band[1] > PLOT_LEFT + 50) writeLabel(pen, label, [PLOT_LEFT + 4, PADDING], "left");
}

function paintBand(pen, color, [from, to], [top, bottom], opacity = 1) {
  if (to <= PLOT_LEFT) return;
  const left = Math.max(PLOT_LEFT, Math.min(from, (from + to - LEAST_BAND) / 2));
  fillBox(pen, color, [left, top, Math.max(LEAST_BAND, to - left), bottom - top], opacity);
}
