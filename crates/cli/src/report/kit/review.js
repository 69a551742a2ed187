// A list of results to check, under a histogram, a choice of views and a search field.

import { button, el, fill } from "./dom.js";
import { histogram } from "./histogram.js";
import { counted, whole } from "./numbers.js";
import { goTo, Pager } from "./pager.js";
import { fold, searchField } from "./search.js";

/**
 * `entries` each have the `bin` of their score in `scores`. `views` maps a name to a test of an
 * entry. `names` and `texts` give what is searched, and `render(entry, query)` an entry's element.
 */
export function review({ entries, scores, words, views, names, texts, pageSize, render }) {
  const filter = { view: () => true, bin: null, query: "" };
  const pager = new Pager(pageSize, (entry) => render(entry, filter.query));
  const status = el("span.muted.end", { role: "status" });
  let searchable;

  function update(changes, sought) {
    const { view, bin, query } = Object.assign(filter, changes);
    if (query)
      searchable ??= entries.map((entry) => fold([...names(entry), ...texts(entry)].join("\n")));
    const isShown = (entry, index) =>
      view(entry) &&
      (bin === null || entry.bin === bin) &&
      (!query || searchable[index].includes(query));
    const shown = entries.filter(isShown);
    const isNamed = (entry) => names(entry).some((name) => fold(name) === query);
    if (query) shown.sort((a, b) => isNamed(b) - isNamed(a));
    for (const choice of choices) choice.node.ariaPressed = choice.view === view;
    fill(status, `${counted(shown.length, words.entry ?? words.noun)}${query ? " found" : ""}`);
    return pager.show(shown, Math.max(0, shown.indexOf(sought)));
  }

  const choices = Object.entries({ All: filter.view, ...views }).flatMap(([name, view]) => {
    const count = entries.filter(view).length;
    const label = [name, " ", el("span.tag.muted", whole(count))];
    return count > 0 ? [{ view, node: button(label, () => update({ view })) }] : [];
  });
  const chart = histogram(scores, words, (bin) => update({ bin }));
  const field = searchField(words.search, (query) => update({ query }));
  update({});
  return {
    chart: el("section.card", el("h2", words.chart), chart.node),
    controls: el(
      "div.bar",
      choices.length > 1 && choices.map((choice) => choice.node),
      field,
      status,
    ),
    list: pager.node,
    /** Drops all filters, and goes to `entry` among its neighbours. */
    showInContext(entry) {
      field.value = "";
      chart.clear();
      const node = update({ view: choices[0].view, bin: null, query: "" }, entry);
      node.scrollIntoView({ block: "center" });
      goTo(node);
    },
  };
}
