// What every page has: its data, and a header with its inputs, main figures and notes.

import { disclosure, el, userText } from "./dom.js";
import { counted, plural, whole } from "./numbers.js";

const REPORT = JSON.parse(document.getElementById("report").textContent);
const NOTES_IN_VIEW = 3;

/** What the page's Rust module wrote for it. */
export const DATA = REPORT.data;

export const INPUTS = REPORT.inputs;

export const fact = (count, ...nouns) =>
  el("li", el("b", whole(count)), " ", plural(count, ...nouns));

export function showPage(facts, ...content) {
  const before = (index) => index > 0 && (index < INPUTS.length - 1 ? ", " : " and ");
  const inputs = INPUTS.map((name, index) => [before(index), userText(name)]);
  const title = el("h1", el("span.muted", REPORT.heading), " ", inputs);
  document.body.append(
    el("header", title, el("ul.facts", facts), notesPanel()),
    el("main", content),
  );
}

function notesPanel() {
  const list = (notes) =>
    el(
      "ul",
      notes.map((note) => el("li.note", userText(note))),
    );
  const later = REPORT.notes.slice(NOTES_IN_VIEW);
  return el(
    "div.notes",
    REPORT.omissions.map((omission) => el("p.omission", omission)),
    list(REPORT.notes.slice(0, NOTES_IN_VIEW)),
    later.length > 0 && disclosure(counted(later.length, "more note"), () => list(later)),
  );
}
