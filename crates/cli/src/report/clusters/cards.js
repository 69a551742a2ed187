// A cluster in words, and a record in one line.

import { button, disclosure, el, pathText, swatch, table, userText } from "../kit/dom.js";
import { DATA } from "../kit/frame.js";
import { counted, percent, range, whole } from "../kit/numbers.js";
import { pagedList } from "../kit/pager.js";
import { fold, highlighted } from "../kit/search.js";
import { membership, recordLink } from "./inspect.js";
import { records, texts, valuesOf } from "./records.js";

const NAMED_LABELS = 4;
const LISTED_RECORDS = 10;
/** A cluster of so few records, such as a group of duplicates, lists them unasked. */
const FEW_RECORDS = 3;
const PREVIEW_LENGTH = 300;
/** So many characters of a long value are shown before what was found in it. */
const LEAD_IN = 30;

export function clusterCard(cluster, zoom) {
  const { name, color, size, places, medoid, typical, distinctive } = cluster;
  const members = () =>
    pagedList(range(places.start, places.end), LISTED_RECORDS, (place) => recordLine(place));
  const isListed = size <= FEW_RECORDS;
  const hasMedoid = medoid !== null;
  return el(
    "article.card.cluster",
    el(
      "div.bar",
      swatch(color),
      el("h2", name),
      el("span.size", counted(size, "record")),
      places.end - places.start > 1 &&
        el(
          "span.end",
          button("Zoom", () => zoom(places)),
        ),
    ),
    size > 1 &&
      el(
        "p.bar.muted.small",
        hasMedoid && el("span.medoid", "most typical: ", recordLink(medoid)),
        labelCounts(cluster),
      ),
    distinctive.length > 0 && traitTable("What sets it apart", distinctive, size),
    isListed ? members() : hasMedoid && distinctive.length === 0 && preview(medoid),
    typical.length > 0 &&
      disclosure("Typical values", () => traitTable("Typically", typical, size)),
    !isListed && disclosure("Records", members),
  );
}

function labelCounts({ labels }) {
  const sorted = labels.toSorted((a, b) => b[1] - a[1]);
  const others = sorted.slice(NAMED_LABELS);
  const tag = ([label, count]) => el("span.tag", userText(label), ` ${whole(count)}`);
  const inOthers = others.reduce((sum, [, count]) => sum + count, 0);
  const rest =
    others.length > 0 && `${whole(inOthers)} with ${counted(others.length, "other label")}`;
  return [sorted.slice(0, NAMED_LABELS).map(tag), rest];
}

function traitTable(heading, traits, size) {
  const share = (count, total) =>
    el(
      "span",
      { title: `${whole(count)} of ${whole(total)}` },
      total > 0 ? percent(count, total) : "–",
    );
  const row = ([field, condition, inside, outside]) => [
    el("div.clipped", pathText(texts[field]), " ", el("b", userText(texts[condition]))),
    share(inside, size),
    share(outside, DATA.total - size),
  ];
  return el("div.traits", table([heading, "Here", "Elsewhere"], traits.map(row), [1, 2]));
}

export const recordLine = (place, query) =>
  el("div.record", recordLink(place, query), " ", membership(place), preview(place, query));

/** The start of a record's values, or with a `query` the values that hold it. */
function preview(place, query) {
  const { text } = records[place];
  const values = text === undefined ? valuesOf(place) : [{ text }];
  const matching = query ? values.filter((value) => fold(value.text).includes(query)) : [];
  const excerptOf = ({ field, text }) => {
    const start = Math.max(0, query ? fold(text).indexOf(query) - LEAD_IN : 0);
    const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, start + PREVIEW_LENGTH)}`;
    return [field && el("span.muted", userText(field), " "), highlighted(excerpt, query), "\u2003"];
  };
  const shown = (matching.length > 0 ? matching : values).slice(0, LISTED_RECORDS);
  return el("div.clipped.small", shown.map(excerptOf));
}
