// Two records side by side, with what each pair of values counts for.

import { el, userText } from "../kit/dom.js";
import { DATA, INPUTS } from "../kit/frame.js";
import { counted } from "../kit/numbers.js";
import { highlighted } from "../kit/search.js";
import { markDifferences } from "./marks.js";

const TONES = {
  equal: "good",
  similar: "good",
  partial: "doubt",
  different: "alarm",
  missing: "muted",
};

/** `verdicts` are the words for a match and for none. */
export function pairCard({ names, score, isMatch, group, values }, query, verdicts) {
  const heading = el(
    "div.bar",
    el(isMatch ? "span.tag.verdict.good" : "span.tag.verdict.alarm", verdicts[isMatch ? 0 : 1]),
    el("span", "score ", el("b.score", String(score))),
    group && el("span.muted", `group ${group[0]}, of ${counted(group[1], "record")}`),
    isMatch && score < DATA.scores.cut && el("span.muted", "joined through other records"),
  );
  const header = el(
    "div.values",
    el("span"),
    names.map((name, side) => el("span", el("b.name", highlighted(name, query)), fileOf(side))),
    el("h3.evidence", "evidence"),
  );
  return el("article.card.pair", heading, header, values.map(valuesRow));
}

const fileOf = (side) =>
  INPUTS.length > 1 && el("span.muted.small", " in ", userText(INPUTS[side]));

function valuesRow([left, right, agreement, bits]) {
  const fields = [...new Set([left, right].filter(Boolean).map(([field]) => field))];
  const alone = (entry) => (entry ? userText(entry[1]) : el("i.muted", "none"));
  const texts = left && right ? markDifferences(left[1], right[1]) : [left, right].map(alone);
  return el(
    "div.values",
    el(
      "span.muted.field",
      fields.map((field, index) => [index > 0 && " ↔ ", userText(field)]),
    ),
    texts,
    el(
      "span.evidence.small",
      el(`span.${TONES[agreement]}`, agreement),
      el("span.bits", `${bits > 0 ? "+" : ""}${bits.toFixed(1)}`),
    ),
  );
}
