// Where in the texts the rows that deserve a look lie: a lane for each kind.

import { Chart, fillBox, themeColor, writeLabel } from "../kit/chart.js";
import { el } from "../kit/dom.js";
import { listen } from "../kit/gestures.js";
import { clamp, lowerBound, whole } from "../kit/numbers.js";
import { showTooltip } from "../kit/overlays.js";
import { FLAGS } from "./rows.js";

const LANE_LABELS = 104;
/** A click this many pixels from a mark still means it. */
const REACH = 4;

export function overview(rows, showInContext) {
  const lanes = FLAGS.map((flag) => ({
    ...flag,
    indices: [...rows.keys()].filter((index) => flag.applies(rows[index])),
  }));
  const chart = new Chart("lanes", "Where unpaired sentences, low scores and groups lie", paint);
  const rowWidth = () => (chart.width - LANE_LABELS) / rows.length;
  const laneHeight = () => chart.height / lanes.length;
  let cursor = 0;

  function paint(pen, width) {
    for (const [lane, { name, color, indices }] of lanes.entries()) {
      const [top, height, ink, step] = [
        lane * laneHeight() + 2,
        laneHeight() - 4,
        themeColor(color),
        rowWidth(),
      ];
      writeLabel(pen, name, [0, top + height / 2], "left", ink);
      fillBox(pen, themeColor("faint"), [LANE_LABELS, top, width, height]);
      const [markWidth, opacity] = [Math.max(step, 1.5), clamp(step * 4, 0.4, 1)];
      for (const index of indices)
        fillBox(pen, ink, [LANE_LABELS + index * step, top, markWidth, height], opacity);
    }
  }

  function rowAt([x, y]) {
    const index = clamp(Math.floor((x - LANE_LABELS) / rowWidth()), 0, rows.length - 1);
    const { indices } = lanes[clamp(Math.floor(y / laneHeight()), 0, lanes.length - 1)];
    const next = lowerBound(indices, index);
    const [nearest] = indices
      .slice(Math.max(0, next - 1), next + 1)
      .sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
    return Math.abs(nearest - index) * rowWidth() <= REACH ? nearest : index;
  }

  function point(index) {
    cursor = clamp(index, 0, rows.length - 1);
    const [, text] = rows[cursor].sides.flat()[0];
    const at = [LANE_LABELS + (cursor + 0.5) * rowWidth(), chart.height];
    showTooltip(
      chart.canvas,
      at,
      el("b", `Row ${whole(cursor + 1)}`),
      el("div.clipped", { dir: "auto" }, text),
    );
  }

  const stride = Math.ceil(rows.length / 50);
  listen(chart.canvas, {
    point: (at) => point(rowAt(at)),
    pick: (at) => showInContext(rows[rowAt(at)]),
    keys: {
      ArrowLeft: () => point(cursor - stride),
      ArrowRight: () => point(cursor + stride),
      Enter: () => showInContext(rows[cursor]),
    },
  });
  return el(
    "section.card.stack",
    el("h2", "Along the texts ", el("span.muted.small", "click to go there")),
    chart.canvas,
  );
}
