// A pair of sentences, or an unpaired one, as a row.

import { el, linkButton, userText } from "../kit/dom.js";
import { highlighted } from "../kit/search.js";

export const LOW_SCORE = 0.8;

export const isUnpaired = (row) => row.score === null;
export const isLow = (row) => !isUnpaired(row) && !row.copy && row.score < LOW_SCORE;
export const isGroup = (row) => row.sides.some((side) => side.length > 1);
export const isCopy = (row) => row.copy === true;

/** What deserves a look, each with the colour of its rows. The first that applies counts. */
export const FLAGS = [
  { name: "Unpaired", applies: isUnpaired, color: "alarm" },
  { name: `Score under ${LOW_SCORE}`, applies: isLow, color: "doubt" },
  { name: "Untranslated", applies: isCopy, color: "muted" },
  { name: "Groups", applies: isGroup, color: "accent" },
];

export function sentenceRow(row, query, showInContext) {
  const sentence = ([name, text]) => {
    const link = linkButton(userText(name), () => showInContext(row));
    link.title = "Show among its neighbours";
    return el("div.sentence", link, highlighted(text, query));
  };
  const [source, target] = row.sides.map((side) => el("div.side", side.map(sentence)));
  const verdict = el(
    "div.verdict",
    isUnpaired(row)
      ? el("span.tag.alarm", "unpaired")
      : el(isLow(row) ? "span.score.tag.doubt" : "span.score.muted", String(row.score)),
    isCopy(row) && el("span.tag.muted", "untranslated"),
    isGroup(row) && el("span.tag.group", row.sides.map((side) => side.length).join(" to ")),
  );
  const flag = FLAGS.find(({ applies }) => applies(row));
  return el(
    "div.row",
    flag !== undefined && { style: `--flag: var(--${flag.color})` },
    source,
    verdict,
    target,
  );
}
