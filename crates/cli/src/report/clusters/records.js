// The records and clusters, and questions about them. A record is known by its place on the map.

import { groupColor } from "../kit/chart.js";
import { DATA } from "../kit/frame.js";
import { fold } from "../kit/search.js";

const LONE_COLOR = "#98a2b0";

export const { records, texts } = DATA;

export const clusters = DATA.clusters.map((cluster, index) => ({
  ...cluster,
  number: index + 1,
  name: `Cluster ${index + 1}`,
  color: cluster.size > 1 ? groupColor(index) : LONE_COLOR,
}));

export const clusterAt = new Array(records.length);
for (const cluster of clusters) clusterAt.fill(cluster, cluster.places.start, cluster.places.end);

export function valuesOf(place) {
  const { values } = records[place];
  return Array.from({ length: values.length / 2 }, (_, index) => {
    const [field, position] = DATA.slots[values[2 * index]];
    return { field, position, text: texts[values[2 * index + 1]] };
  });
}

/** The places of the records that hold `query`: that name first, then that value, then the rest. */
export function findRecords(query) {
  const [NAME, VALUE, PART, NOWHERE] = [0, 1, 2, 3];
  const rankOf = (text = "") => {
    const folded = fold(text);
    return folded === query ? VALUE : folded.includes(query) ? PART : NOWHERE;
  };
  const textRanks = texts.map((text) => rankOf(text));
  const found = [[], [], [], []];
  for (const [place, { name, label, text, values }] of records.entries()) {
    let rank = Math.min(fold(name) === query ? NAME : rankOf(name), rankOf(label), rankOf(text));
    for (let at = 1; at < values.length; at += 2) rank = Math.min(rank, textRanks[values[at]]);
    found[rank].push(place);
  }
  return found.slice(NAME, NOWHERE).flat();
}

/** The nearest other records, each as its place and its distance. */
export function neighborsOf(place, most) {
  const pairs = DATA.close.pairs.filter(([a, b]) => a === place || b === place);
  const found = pairs.map(([a, b, distance]) => ({
    other: a + b - place,
    distance: texts[distance],
  }));
  return found
    .sort((a, b) => a.distance - b.distance)
    .slice(0, Math.min(most, DATA.close.neighbors));
}

/** What `terms explain` gives for two places in rising order, if the page holds it. */
export function explainedDifferences(left, right) {
  const index = DATA.close.pairs.findIndex(([a, b]) => a === left && b === right);
  return DATA.close.differences[index]?.map((row) => row.map((text) => texts[text]));
}

/** For each field, the values that only one of two records has. */
export function differingValues(...places) {
  const fields = new Map();
  for (const [side, place] of places.entries()) {
    for (const { field, text } of valuesOf(place)) {
      if (!fields.has(field)) fields.set(field, [[], []]);
      const sides = fields.get(field);
      const twin = side === 1 ? sides[0].indexOf(text) : -1;
      if (twin < 0) sides[side].push(text);
      else sides[0].splice(twin, 1);
    }
  }
  const joined = (own) => (own.length > 0 ? own.join(", ") : undefined);
  const differing = [...fields].filter(([, sides]) => sides.flat().length > 0);
  return differing.map(([field, sides]) => [field, ...sides.map(joined)]);
}
