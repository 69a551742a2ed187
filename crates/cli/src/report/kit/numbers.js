// Numbers for people, and a little arithmetic.

const GROUPED = new Intl.NumberFormat("en");

export const whole = (count) => GROUPED.format(count);

export const plural = (count, one, many = `${one}s`) => (count === 1 ? one : many);

export const counted = (count, ...nouns) => `${whole(count)} ${plural(count, ...nouns)}`;

/** Only none is 0%, and only all is 100%. */
export function percent(part, total = 1) {
  const nearest = Math.round((100 * part) / (total || 1));
  if (nearest === 0 && part > 0) return "<1%";
  return nearest === 100 && part < total ? ">99%" : `${nearest}%`;
}

export const significant = (value, digits = 4) => String(Number(value.toPrecision(digits)));

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** The index of the first of the `sorted` values that is at least `value`. */
export function lowerBound(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The linear map that takes one interval to another. */
export function linear([from, to], [start, end]) {
  return (value) => start + ((value - from) / (to - from || 1)) * (end - start);
}

/** Up to about `most` round values from `low` to `high`, no two of which print alike. */
export function ticks(low, high, most) {
  const rough = (high - low) / most;
  if (!(rough > 0)) return [low];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const multiples = range(Math.ceil(low / step), Math.floor(high / step) + 1);
  return [...new Set(multiples.map((multiple) => Number((multiple * step).toPrecision(15))))];
}
