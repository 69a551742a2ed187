// The page of fibre bundles: three views, which stay in sight above the table that steers them.

import { groupColor } from "../kit/chart.js";
import { el, swatch, table, userText } from "../kit/dom.js";
import { DATA, fact, showPage } from "../kit/frame.js";
import { whole } from "../kit/numbers.js";
import { Views } from "./views.js";

const HELP =
  "Choose a bundle to see it alone. A typical path has a letter for every 6 mm, towards the subject's Right, Left, Anterior, Posterior, Superior or Inferior.";

const bundles = DATA.map((bundle, index) => ({
  ...bundle,
  color: bundle.isLabelled ? groupColor(index) : "var(--ink)",
}));
const views = new Views(bundles);
const unlabelledFirst = bundles
  .filter(({ isLabelled, count }) => isLabelled || count > 0)
  .sort((a, b) => a.isLabelled - b.isLabelled);

function bundleRow(bundle) {
  const { name, color, count, length, string, isLabelled } = bundle;
  const click = ({ currentTarget }) => {
    const isChosen = currentTarget.ariaPressed !== "true";
    for (const other of document.querySelectorAll(".bundle"))
      other.ariaPressed = isChosen && other === currentTarget;
    views.choose(isChosen ? bundle : null);
  };
  const label = [swatch(color), " ", userText(name)];
  return [
    count > 0
      ? el("button.bundle", { click, "aria-pressed": false }, label)
      : el("span.muted.empty", label),
    whole(count),
    length?.toFixed(1),
    isLabelled && el("code", string),
  ];
}

const countOf = (bundles) => bundles.reduce((sum, { count }) => sum + count, 0);
const labelled = bundles.filter((bundle) => bundle.isLabelled);
const [empty, stray] = [
  labelled.filter(({ count }) => count === 0).length,
  countOf(bundles) - countOf(labelled),
];
showPage(
  [
    fact(countOf(bundles), "fibre"),
    fact(labelled.length, "bundle"),
    empty > 0 && fact(empty, "empty bundle"),
    stray > 0 && fact(stray, "unlabelled fibre"),
  ],
  views.node,
  el(
    "section.card.stack",
    el("p.muted.small", HELP),
    table(
      ["Bundle", "Fibres", "Length (mm)", "Typical path"],
      unlabelledFirst.map(bundleRow),
      [1, 2],
    ),
  ),
);
