// The shape of one stream's line: its range, its outliers and its gaps.

import { ends, middleOf, starts } from "./timeline.js";

/** A reading is off the scale if it lies this many times the range of the bulk beyond the bulk. */
const FENCE = 5;
const TAIL_SHARE = 0.01;
const SAMPLE_SIZE = 2000;
/** A silence this many times as long as the stream's usual interval is a gap. */
const GAP_INTERVALS = 3;

export const lowOf = (reading) => reading[0] ?? reading;
export const highOf = (reading) => reading[1] ?? reading;

/** The silence, in ticks, beyond which a line is broken. A slow sensor is silent at most steps. */
export function longestPause(readings) {
  const pauses = [];
  for (let slice = 0, last = -1; slice < readings.length && pauses.length < SAMPLE_SIZE; slice++) {
    if (readings[slice] === null) continue;
    if (last >= 0) pauses.push(starts[slice] - ends[last]);
    last = slice;
  }
  return GAP_INTERVALS * (1 + (Float64Array.from(pauses).sort()[pauses.length >> 1] ?? 0));
}

/** The bounds outside which a reading in `slices` would flatten the others. */
export function fenceOf(readings, [first, end]) {
  const known = readings.slice(first, end).filter((reading) => reading !== null);
  const stride = Math.ceil(known.length / SAMPLE_SIZE);
  const sample = known.filter((_, index) => index % stride === 0);
  const tail = Math.ceil(TAIL_SHARE * sample.length);
  const low = Float64Array.from(sample, lowOf).sort()[tail];
  const high = Float64Array.from(sample, highOf)
    .sort()
    .at(-1 - tail);
  return low < high
    ? [low - FENCE * (high - low), high + FENCE * (high - low)]
    : [-Infinity, Infinity];
}

/**
 * The readings in a span, at most one column for each pixel: `runs` of columns without a break, the
 * `gaps` between them in pixels, the `range` of the readings within `fence`, and the `outliers`.
 */
export function traceOf({ readings, pause }, fence, span, x) {
  const trace = { runs: [], gaps: [], outliers: [], range: [Infinity, -Infinity] };
  const isInside = (value) => fence[0] <= value && value <= fence[1];
  let [column, lastTick] = [null, span.from];
  for (let slice = span.slices[0]; slice < span.slices[1]; slice++) {
    const reading = readings[slice];
    if (reading === null) continue;
    const at = x(middleOf(slice));
    if (starts[slice] - lastTick > pause) {
      trace.gaps.push([x(lastTick), x(starts[slice])]);
      column = null;
    }
    lastTick = ends[slice];
    for (const value of reading.length ? reading : [reading]) {
      if (!isInside(value)) {
        trace.outliers.push({ x: at, value });
        continue;
      }
      if (column === null) trace.runs.push([]);
      if (column === null || at - column.x >= 1) {
        column = { x: at, low: value, high: value };
        trace.runs.at(-1).push(column);
      }
      column.low = Math.min(column.low, value);
      column.high = Math.max(column.high, value);
      trace.range[0] = Math.min(trace.range[0], value);
      trace.range[1] = Math.max(trace.range[1], value);
    }
  }
  if (span.to - lastTick > pause) trace.gaps.push([x(lastTick), x(span.to)]);
  return trace;
}
