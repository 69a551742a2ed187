// The readings at one time, in words and figures.

import { el, table, userText } from "../kit/dom.js";
import { DATA } from "../kit/frame.js";
import { range, significant } from "../kit/numbers.js";
import { showDialog } from "../kit/overlays.js";
import { incidentsAt, scores, sliceCount, stepsOf, timeOf } from "./timeline.js";

const LISTED_AROUND = 10;

export function readingOf({ readings, categories }, slice) {
  const spell = (value) =>
    categories.length > 0 ? (categories[value] ?? "(other)") : significant(value, 12);
  return readings[slice] === null ? "no reading" : [readings[slice]].flat().map(spell).join(" to ");
}

function scoreOf(slice) {
  const score = scores[slice];
  return score === null
    ? "training"
    : el(score > DATA.threshold ? "b.alarm" : "span", String(score));
}

/** What the tooltip says about a slice, on the plot of `stream` or on that of the scores. */
export function sliceSummary(slice, stream) {
  return [
    el(
      "p",
      el("b", userText(timeOf(slice))),
      DATA.times[slice] !== null && el("span.muted", " ", stepsOf(slice)),
    ),
    stream && el("p", userText(stream.name), ": ", el("b", userText(readingOf(stream, slice)))),
    el("p", scores[slice] !== null && "score ", scoreOf(slice)),
    incidentsAt(slice).map(({ description }) => el("p.alarm", userText(description))),
  ];
}

/** A table of the readings of `streams` before and after a slice. */
export function showReadings(slice, streams) {
  const row = (at) => [
    el(at === slice ? "mark" : "span", timeOf(at)),
    scoreOf(at),
    ...streams.map((stream) => userText(readingOf(stream, at))),
  ];
  const slices = range(
    Math.max(0, slice - LISTED_AROUND),
    Math.min(sliceCount, slice + LISTED_AROUND + 1),
  );
  const headings = [
    "Time",
    "Score",
    ...streams.map((stream) => el("div.clipped", userText(stream.name))),
  ];
  const readings = table(headings, slices.map(row), range(1, headings.length));
  showDialog(
    ["Readings around ", userText(timeOf(slice))],
    el("div.readings", { tabindex: 0 }, readings),
  );
}
