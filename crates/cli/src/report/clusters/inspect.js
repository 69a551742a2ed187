// One record in full, and two side by side.

import { el, linkButton, pathText, swatch, table, userText } from "../kit/dom.js";
import { counted } from "../kit/numbers.js";
import { showDialog } from "../kit/overlays.js";
import { highlighted } from "../kit/search.js";
import {
  clusterAt,
  differingValues,
  explainedDifferences,
  neighborsOf,
  records,
  valuesOf,
} from "./records.js";

const LISTED_NEIGHBORS = 5;
const TOOLTIP_ROWS = 6;
const UNEXPLAINED =
  "Shares are kept for close pairs only. termdist terms explain gives them for any two.";

export const recordLink = (place, query) =>
  linkButton(highlighted(records[place].name, query), () => showRecord(place, query));

export function membership(place) {
  const { color, name } = clusterAt[place];
  const { label } = records[place];
  return el(
    "span.muted",
    swatch(color),
    ` ${name}`,
    label !== undefined && [" · ", userText(label)],
  );
}

export function showRecord(place, query) {
  const { name, text } = records[place];
  const valueRow = (value) => [pathText(value.position), highlighted(value.text, query)];
  const neighborRow = ({ other, distance }) => [
    linkButton(userText(records[other].name), () => showPair(place, other, distance)),
    membership(other),
    distance,
  ];
  const neighbors = neighborsOf(place, LISTED_NEIGHBORS).map(neighborRow);
  showDialog(
    ["Record ", userText(name), " ", membership(place)],
    neighbors.length > 0 &&
      el(
        "section.nearest",
        table(["Compare with its nearest", "Cluster", "Distance"], neighbors, [2]),
      ),
    el(
      "section.whole",
      text === undefined
        ? table(["Field", "Value"], valuesOf(place).map(valueRow))
        : el("code", highlighted(text, query)),
    ),
  );
}

export function showPair(a, b, distance) {
  const places = [Math.min(a, b), Math.max(a, b)];
  const lines = places.map((place) => el("p", recordLink(place), " ", membership(place)));
  const { node, isExplained } = comparison(places, Infinity);
  const hasFields = records[a].values.length > 0;
  showDialog(
    `Distance ${distance}`,
    lines,
    node,
    hasFields && !isExplained && el("p.muted.small", UNEXPLAINED),
  );
}

/** What the tooltip says about a cell of the map. */
export function pairSummary(a, b, distance) {
  if (a === b) return [el("b", "Record ", userText(records[a].name)), " ", membership(a)];
  const { node, omitted } = comparison([Math.min(a, b), Math.max(a, b)], TOOLTIP_ROWS);
  const more = omitted > 0 && el("p.muted", `Click for ${counted(omitted, "more difference")}.`);
  return [el("b", `Distance ${distance}`), node, more];
}

function comparison(places, most) {
  const cell = (text) =>
    el(
      most < Infinity ? "div.clipped" : "div",
      text === undefined ? el("i.muted", "absent") : userText(text),
    );
  const names = places.map((place) => cell(records[place].name));
  if (records[places[0]].values.length === 0) {
    return { node: table(names, [places.map((place) => el("code", cell(records[place].text)))]) };
  }
  const explained = explainedDifferences(...places);
  const differences = explained ?? differingValues(...places);
  if (differences.length === 0)
    return {
      node: el(
        "p",
        userText(records[places[0]].name),
        " and ",
        userText(records[places[1]].name),
        " have the same values.",
      ),
      isExplained: true,
    };
  const rows = differences
    .slice(0, most)
    .map(([path, ...rest]) => [pathText(path), ...rest.map(cell)]);
  const node = table(["Differs in", ...names, ...(explained ? ["Share"] : [])], rows, [3]);
  node.className = "differences";
  return { node, omitted: differences.length - rows.length, isExplained: explained !== undefined };
}
