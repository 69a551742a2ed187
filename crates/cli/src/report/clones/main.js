// The page of clones, or of the pairs of files that have them.

import { el } from "../kit/dom.js";
import { DATA, fact, showPage } from "../kit/frame.js";
import { review } from "../kit/review.js";
import { cloneCard, filePairCard } from "./cards.js";

const isRenamed = ({ passages }) => passages.some(({ renaming }) => renaming.length > 0);

const OF_CLONES = {
  words: { chart: "Lengths in tokens", noun: "clone", measure: "length" },
  views: {
    Renamed: isRenamed,
    Unchanged: (entry) => !isRenamed(entry),
    "Within a file": ({ files }) => files[0] === files[1],
  },
  render: cloneCard,
};
const OF_FILES = {
  words: { chart: "Shares of code in common", noun: "pair", measure: "share" },
  views: {},
  render: (entry, query) => filePairCard(entry, query, entry === DATA.entries[0]),
};

const { words, ...kind } = DATA.isSummary ? OF_FILES : OF_CLONES;
const { chart, controls, list } = review({
  ...kind,
  entries: DATA.entries,
  scores: DATA.scores,
  words: { ...words, search: "Find a file or code" },
  names: ({ files }) => files,
  texts: ({ passages }) =>
    passages.flatMap(({ rows }) => rows.flat().map((pieces) => pieces.join(""))),
  pageSize: 20,
});

showPage(
  [fact(DATA.total, words.noun), fact(DATA.files, "file")],
  DATA.total > 0 && el("div.stack", chart, controls, list),
);
