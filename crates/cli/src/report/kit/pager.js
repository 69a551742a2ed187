// A long list, shown a page at a time so that it stays quick.

import { button, el, fill, reveal } from "./dom.js";
import { whole } from "./numbers.js";

export class Pager {
  #list = el("div.stack.entries");
  #status = el("span.muted", { role: "status" });
  #previous = button("Previous", () => this.#turn(-1));
  #next = button("Next", () => this.#turn(1));
  #controls = el("nav.bar", this.#previous, this.#next, this.#status);
  #entries = [];
  #first = 0;
  #size;
  #render;
  node = el("div.stack", this.#list, this.#controls);

  constructor(size, render) {
    this.#size = size;
    this.#render = render;
  }

  /** Shows the page of `entries` that holds the one at `index`, and returns that one's element. */
  show(entries, index = 0) {
    const first = index - (index % this.#size);
    const page = entries.slice(first, first + this.#size);
    [this.#entries, this.#first] = [entries, first];
    fill(
      this.#list,
      page.map((entry) => this.#render(entry)),
    );
    fill(
      this.#status,
      `${whole(first + 1)}–${whole(first + page.length)} of ${whole(entries.length)}`,
    );
    this.#previous.ariaDisabled = first === 0;
    this.#next.ariaDisabled = first + page.length === entries.length;
    this.#controls.style.display = entries.length > this.#size ? "" : "none";
    return this.#list.children[index - first];
  }

  #turn(pages) {
    const first = this.#first + pages * this.#size;
    if (first >= 0 && first < this.#entries.length) goTo(this.show(this.#entries, first));
  }
}

export function pagedList(entries, size, render) {
  const pager = new Pager(size, render);
  pager.show(entries);
  return pager.node;
}

/** Brings an entry into view, and lets the keyboard go on from there. */
export function goTo(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
  reveal(node);
}
