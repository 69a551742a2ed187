// The part of the map that is in view: its rows, their distances and their tree.

import { DATA } from "../kit/frame.js";
import { lowerBound } from "../kit/numbers.js";
import { clusterAt, texts } from "./records.js";

/** Colours span the distances between these quantiles, so that a few outliers cannot wash them out. */
const SHADED_QUANTILES = [0.01, 0.99];
const SAMPLED_ROWS = 150;

export class MapView {
  #map;
  #first;

  /** Of the places from `start` to before `end`, by the last map that covers them: the finest. */
  constructor({ start, end }) {
    this.#map = DATA.maps.findLast(({ places }) => places.start <= start && end <= places.end);
    this.#first = lowerBound(this.#map.rows, start);
    this.places = { start, end };
    /** The place of each row. */
    this.rows = this.#map.rows.slice(this.#first, lowerBound(this.#map.rows, end));
    this.shadedRange = this.#shadedRange();
  }

  /** As the command prints it. */
  distance(row, column) {
    if (row === column) return "0";
    const [a, b] = [this.#first + Math.min(row, column), this.#first + Math.max(row, column)];
    return texts[this.#map.cells[a * this.#map.rows.length - (a * (a + 1)) / 2 + b - a - 1]];
  }

  /** The row of a place or of one beside it, or -1 if it is out of view. */
  rowOf(place) {
    const isInView = place >= this.places.start && place < this.places.end;
    return isInView ? Math.min(lowerBound(this.rows, place), this.rows.length - 1) : -1;
  }

  /** The merges of the rows' dendrogram, which is the Cartesian tree of the heights between them. */
  merges() {
    const merges = [];
    const open = [];
    for (const [row, place] of DATA.heights.length > 0 ? this.rows.entries() : []) {
      const between = DATA.heights.slice(place, this.rows[row + 1] ?? place);
      const height = between.length > 0 ? between.reduce((a, b) => Math.max(a, b)) : Infinity;
      let node = { middle: row + 0.5, height: 0, cluster: clusterAt[place] };
      while (open.at(-1)?.height <= height) {
        const { upper, height } = open.pop();
        const cluster = upper.cluster === node.cluster ? node.cluster : null;
        node = { upper, lower: node, middle: (upper.middle + node.middle) / 2, height, cluster };
        merges.push(node);
      }
      open.push({ upper: node, height });
    }
    return merges;
  }

  #shadedRange() {
    const stride = Math.ceil(this.rows.length / SAMPLED_ROWS);
    const sample = [...this.rows.keys()].filter((row) => row % stride === 0);
    const sorted = Float64Array.from(
      sample.flatMap((a) => sample.map((b) => this.distance(a, b))),
    ).sort();
    const [low, high] = SHADED_QUANTILES.map(
      (share) => sorted[Math.floor(share * sorted.length)] ?? 0,
    );
    return low < high ? [low, high] : [0, sorted.at(-1) || 1];
  }
}
