// The page of a watched log: its incidents, beside its plots.

import { el, userText } from "../kit/dom.js";
import { DATA, fact, showPage } from "../kit/frame.js";
import { whole } from "../kit/numbers.js";
import { pagedList } from "../kit/pager.js";
import { Plots } from "./plots.js";
import { incidents, streams } from "./timeline.js";

const PAGE_LENGTH = 50;

const plots = new Plots();

function incidentButton(incident) {
  const { steps, times, score, description } = incident;
  const click = ({ currentTarget }) => {
    for (const other of document.querySelectorAll(".incident"))
      other.ariaPressed = other === currentTarget;
    plots.showIncident(incident);
  };
  return el(
    "button.incident",
    { click, "aria-pressed": false },
    el("b.description", userText(description)),
    times[0] !== null && el("span.small.times", userText(times[0]), " to ", userText(times[1])),
    el(
      "span.muted.small",
      el("span.steps", `steps ${whole(steps.start + 1)}–${whole(steps.end)}`),
      " · score ",
      el("span.score", String(score)),
    ),
  );
}

const list =
  incidents.length > 0
    ? pagedList(incidents, PAGE_LENGTH, incidentButton)
    : el("p.card.good", "None found.");
showPage(
  [
    fact(DATA.found, "incident"),
    fact(streams.length, "stream"),
    fact(DATA.total, "time step"),
    DATA.training > 0 && fact(DATA.training, "for training", "for training"),
  ],
  el(
    "div.columns",
    el("section.stack.incidents", el("h2", "Incidents"), list),
    DATA.total > 0 && plots.node,
  ),
);
