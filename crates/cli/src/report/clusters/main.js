// The page of clusters: the map, beside a list of the clusters or of what a search found.

import { el, fill } from "../kit/dom.js";
import { DATA, fact, showPage } from "../kit/frame.js";
import { counted } from "../kit/numbers.js";
import { pagedList } from "../kit/pager.js";
import { searchField } from "../kit/search.js";
import { clusterCard, recordLine } from "./cards.js";
import { DistanceMap } from "./map.js";
import { clusters, findRecords } from "./records.js";

const PAGE_LENGTH = 25;

const map = new DistanceMap();
const largestFirst = clusters.toSorted((a, b) => b.size - a.size);
const cards = pagedList(largestFirst, PAGE_LENGTH, (cluster) =>
  clusterCard(cluster, (places) => map.zoom(places)),
);
const listing = el("section.listing", cards);
const foundCount = el("span.found", { role: "status" });

function search(query) {
  const found = query ? findRecords(query) : [];
  const results = pagedList(found, PAGE_LENGTH, (place) =>
    el("div.card", recordLine(place, query)),
  );
  map.mark(found);
  fill(foundCount, query && `${counted(found.length, "record")} found`);
  fill(listing, query ? results : cards);
}

const alone = clusters.filter((cluster) => cluster.size === 1).length;
showPage(
  [
    fact(DATA.total, "record"),
    fact(clusters.length, "cluster"),
    alone > 0 && fact(alone, "of one record", "of one record"),
  ],

  el(
    "div.columns",
    el("search.bar", searchField("Find a record by name or value", search), foundCount),
    map.node,
    listing,
  ),
);
