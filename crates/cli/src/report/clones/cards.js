// A clone as two listings side by side, and a pair of files with its clones.

import { button, disclosure, el, userText } from "../kit/dom.js";
import { counted, percent } from "../kit/numbers.js";
import { goTo } from "../kit/pager.js";
import { highlighted } from "../kit/search.js";

const ROWS_AT_FIRST = 12;
const NAMED_RENAMINGS = 12;

export function cloneCard({ files, passages: [passage] }, query) {
  return el("article.card.clone", passageListing(files, passage, query));
}

export function filePairCard({ files, shares: [both, ...each], passages }, query, isOpen) {
  const file = (name, side) =>
    el(
      "div",
      highlighted(name, query),
      " ",
      el("span.muted.share", percent(each[side])),
      el("div.meter", { style: `--share: ${100 * each[side]}%` }),
    );
  const listings = () =>
    el(
      "div.stack",
      passages.map((passage) => passageListing(files, passage, query)),
    );
  const details = disclosure(`${counted(passages.length, "passage")} in common`, listings);
  details.open = isOpen;
  return el(
    "article.card.files",
    el("h2", `${percent(both)} shared`),
    el("div.sides", files.map(file)),
    details,
  );
}

function passageListing(files, passage, query) {
  const { length, lines, renaming } = passage;
  const place = (name, side) =>
    el("b.place", highlighted(name, query), `:${lines[side].join("–")}`);
  const rename = ([left, right]) => el("code.clipped", userText(left), " → ", userText(right));
  const unnamed = renaming.length - NAMED_RENAMINGS;
  return el(
    "div.passage",
    el("div.sides", files.map(place)),
    el(
      "p.bar.muted.small",
      el("span.tag.length", counted(length, "token")),
      renaming.length === 0 ? "nothing renamed" : renaming.slice(0, NAMED_RENAMINGS).map(rename),
      unnamed > 0 && `and ${unnamed} more`,
    ),
    codeRows(passage),
  );
}

function codeRows({ rows, lines, context }) {
  const numbers = lines.map(([first]) => first);
  const row = (index) => {
    const sides = rows[index].map((pieces, side) => {
      const lines = splitLines(pieces);
      if (index === 0) lines[0].unshift(el("span.outside", context[side][0]));
      if (index === rows.length - 1) lines.at(-1).push(el("span.outside", context[side][1]));
      return el(
        "div",
        lines.map((line) => el("code.line", { "data-number": numbers[side]++ }, el("span", line))),
      );
    });
    return el("div.sides", sides);
  };
  const shown = rows.length <= 2 * ROWS_AT_FIRST ? rows.length : ROWS_AT_FIRST;
  const more = button("Show the rest", () => {
    const rest = el("div", [...rows.keys()].slice(shown).map(row));
    more.replaceWith(rest);
    goTo(rest.firstChild);
  });
  return el("div.code", [...rows.keys()].slice(0, shown).map(row), shown < rows.length && more);
}

/** The nodes of each line of some pieces, of which every second is a renamed token. */
function splitLines(pieces) {
  const lines = [[]];
  for (const [index, piece] of pieces.entries()) {
    for (const [number, text] of piece.split("\n").entries()) {
      if (number > 0) lines.push([]);
      lines.at(-1).push(index % 2 === 1 ? el("mark", userText(text)) : text);
    }
  }
  return lines;
}
