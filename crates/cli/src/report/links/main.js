// The page of the links between two files, or of the duplicates in one.

import { el, userText } from "../kit/dom.js";
import { DATA, fact, INPUTS, showPage } from "../kit/frame.js";
import { review } from "../kit/review.js";
import { pairCard } from "./cards.js";

const HELP =
  "The most doubtful pairs come first. Evidence is in bits: each doubles the odds of a match, or if negative halves them.";

const isOneFile = DATA.records.length === 1;
const verdicts = isOneFile ? ["Merged", "Kept apart"] : ["Linked", "Not linked"];

const { chart, controls, list } = review({
  entries: DATA.pairs,
  scores: DATA.scores,
  words: {
    chart: "Scores of the matches and near misses",
    noun: "pair",
    measure: "score",
    search: "Find a record by name or value",
  },
  views: { [verdicts[0]]: (pair) => pair.isMatch, [verdicts[1]]: (pair) => !pair.isMatch },
  names: (pair) => pair.names,
  texts: (pair) => pair.values.flatMap(([left, right]) => [left?.[1], right?.[1]]),
  pageSize: 25,
  render: (pair, query) => pairCard(pair, query, verdicts),
});

const sizes = DATA.records.map((count, side) => {
  const size = fact(count, "record");
  if (!isOneFile) size.append(" in ", userText(INPUTS[side]));
  return size;
});
showPage(
  [fact(DATA.found, isOneFile ? "duplicate" : "link"), sizes],
  DATA.pairs.length > 0 && el("div.stack", chart, controls, el("p.muted.small", HELP), list),
);
