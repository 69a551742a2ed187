// How many results have each score, and where the cut lies. Each bar is a button that filters.

import { el } from "./dom.js";
import { counted, linear, significant, whole } from "./numbers.js";

const BAR_HEIGHT = 66;
const MOST_EDGE_LABELS = 6;

/** Draws what histogram.rs counted. `choose` gets the index of a bin, or null for all. */
export function histogram({ edges, counts, cut }, { noun, measure }, choose) {
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    const label = `${counted(count, noun)} with a ${measure} from ${edges[bin]} to ${edges[bin + 1]}`;
    // Square roots, or the few doubtful results would vanish beside the many sure ones.
    const height = count && Math.max(2, BAR_HEIGHT * Math.sqrt(count / tallest));
    return el(
      edges[bin + 1] <= cut ? "button.below" : "button",
      { title: label, "aria-label": label, "aria-pressed": false, click: () => toggle(bin) },
      count === 0 && { disabled: "" },
      count > 0 && el("span", whole(count)),
      el("i", { style: `height: ${height}px` }),
    );
  });
  const press = (chosen) => {
    for (const [bin, bar] of bars.entries()) bar.ariaPressed = bin === chosen;
  };
  const toggle = (bin) => {
    const chosen = bars[bin].ariaPressed === "true" ? null : bin;
    press(chosen);
    choose(chosen);
  };
  const stride = Math.ceil(counts.length / (MOST_EDGE_LABELS - 1));
  const labels = edges.map((edge, index) => el("span", index % stride === 0 && whole(edge)));
  const node = el(
    "div.histogram",
    el("div.bins", bars),
    el("div.edges", labels),
    cut !== null && cutLine(edges, cut),
  );
  return { node, clear: () => press(null) };
}

function cutLine(edges, cut) {
  const bin = Math.max(
    0,
    edges.slice(0, -1).findLastIndex((edge) => edge <= cut),
  );
  const share = linear(edges.slice(bin, bin + 2), [bin, bin + 1])(cut) / (edges.length - 1);
  const label = `cut ${significant(cut)}`;
  return el(share > 0.8 ? "div.cut.late" : "div.cut", { style: `left: ${100 * share}%` }, label);
}
