// The time axis. A slice is one step or, in a very long log, a few. A tick is a step's worth of
// time, so that skipped steps take room too.

import { DATA } from "../kit/frame.js";
import { clamp, linear, lowerBound, whole } from "../kit/numbers.js";

export const PLOT_LEFT = 58;
const FEWEST_TICKS = 8;

export const { streams, incidents, scores } = DATA;
export const sliceCount = DATA.steps.length;

const stepAfter = (slice) => DATA.steps[slice + 1] ?? DATA.total;

/** The tick at which each slice starts, and the one at which it ends. */
export const starts = new Float64Array(sliceCount);
export const ends = new Float64Array(sliceCount);
for (let slice = 0; slice < sliceCount; slice++) {
  // However long a gap is, it leaves most of the axis to the readings.
  starts[slice] = slice && ends[slice - 1] + Math.min(DATA.skipped[slice], DATA.total / 4);
  ends[slice] = starts[slice] + stepAfter(slice) - DATA.steps[slice];
}
export const WHOLE_SPAN = [0, ends.at(-1) ?? 1];

export const sliceOfStep = (step) => lowerBound(DATA.steps, step + 1) - 1;

export const ticksOfSteps = ({ start, end }) => [
  starts[sliceOfStep(start)],
  ends[sliceOfStep(end - 1)],
];

export const middleOf = (slice) => (starts[slice] + ends[slice]) / 2;

export function stepsOf(slice) {
  const [first, last] = [DATA.steps[slice] + 1, stepAfter(slice)];
  return first === last ? `step ${whole(first)}` : `steps ${whole(first)}–${whole(last)}`;
}

export const timeOf = (slice) => DATA.times[slice] ?? stepsOf(slice);

export const incidentsAt = (slice) =>
  incidents.filter(({ steps }) => steps.start < stepAfter(slice) && DATA.steps[slice] < steps.end);

/** The ticks from `from` to `to` on a plot of some width. */
export class Span {
  constructor([from, to]) {
    const length = clamp(to - from, Math.min(FEWEST_TICKS, WHOLE_SPAN[1]), WHOLE_SPAN[1]);
    this.from = clamp((from + to - length) / 2, 0, WHOLE_SPAN[1] - length);
    this.to = this.from + length;
    this.length = length;
    /** The first slice in view, and the one after the last. */
    this.slices = [lowerBound(ends, this.from + 0.5), lowerBound(starts, this.to)];
  }

  xScale(width) {
    return linear([this.from, this.to], [PLOT_LEFT, width]);
  }

  tickAt(x, width) {
    return linear([PLOT_LEFT, width], [this.from, this.to])(clamp(x, PLOT_LEFT, width));
  }

  /** The slice nearest to `x` or, if there are alarms within `reach` pixels, the highest of them. */
  sliceAt(x, width, reach) {
    const nearest = (x) => {
      const tick = this.tickAt(x, width);
      const next = Math.min(lowerBound(ends, tick), sliceCount - 1);
      return next > 0 && tick - ends[next - 1] < starts[next] - tick ? next - 1 : next;
    };
    let best = nearest(x);
    if (this.length * reach < width) return best;
    for (let slice = nearest(x - reach), last = nearest(x + reach); slice <= last; slice++) {
      if (scores[slice] > Math.max(DATA.threshold, scores[best])) best = slice;
    }
    return best;
  }

  /** About `count` slices to label. Times are text, so a round one is one that ends in most zeros. */
  labelledSlices(count) {
    const roundness = (slice) =>
      /[0:.Z ]*$/.exec(DATA.times[slice] ?? DATA.steps[slice] + 1)[0].length;
    const [first, end] = this.slices;
    const chosen = new Set();
    for (let part = 0; part < count; part++) {
      const [from, to] = [0, 1].map((side) =>
        lowerBound(starts, this.from + ((part + side) / count) * this.length),
      );
      let best = Math.max(from, first);
      for (let slice = best; slice < to; slice++)
        if (roundness(slice) > roundness(best)) best = slice;
      if (best < end) chosen.add(best);
    }
    return [...chosen];
  }
}
