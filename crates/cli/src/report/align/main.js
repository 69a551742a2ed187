// The page of an alignment.

import { el, userText } from "../kit/dom.js";
import { DATA, fact, INPUTS, showPage } from "../kit/frame.js";
import { review } from "../kit/review.js";
import { overview } from "./overview.js";
import { FLAGS, sentenceRow } from "./rows.js";

const { chart, controls, list, showInContext } = review({
  entries: DATA.rows,
  scores: DATA.scores,
  words: {
    chart: "Scores",
    noun: "pair",
    entry: "row",
    measure: "score",
    search: "Find words or a line number",
  },
  views: Object.fromEntries(FLAGS.map(({ name, applies }) => [name, applies])),
  names: (row) => row.sides.flat().map(([name]) => name),
  texts: (row) => row.sides.flat().map(([, text]) => text),
  pageSize: 100,
  render: (row, query) => sentenceRow(row, query, (row) => showInContext(row)),
});

const [sourceName, targetName] = INPUTS.map((name) => el("h3", userText(name)));
const unpaired = (count, side) => fact(count, ...Array(2).fill(`unpaired in the ${side}`));
showPage(
  [
    fact(DATA.pairs, "pair"),
    unpaired(DATA.unpaired[0], "source"),
    unpaired(DATA.unpaired[1], "target"),
  ],
  el(
    "div.stack",
    el("div.charts", chart, DATA.rows.length > 0 && overview(DATA.rows, showInContext)),
    controls,
    el(
      "section.card.bitext",
      el("div.row.heading", sourceName, el("h3.verdict", "score"), targetName),
      list,
    ),
  ),
);
