// Building elements. Strings only ever become text nodes, so users' text is never read as markup.

/**
 * An element from a tag with classes, such as "p.muted". Among `parts`, a plain object holds
 * attributes and event listeners, arrays are flattened, and null and false are left out.
 */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, ...parts);
}

/** Replaces what `node` holds by `parts`, which are as for `el`. */
export function fill(node, ...parts) {
  node.replaceChildren();
  for (const part of parts.flat(Infinity)) {
    if (part?.constructor === Object) configure(node, part);
    else if (part != null && part !== false) node.append(part);
  }
  return node;
}

function configure(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
}

/** Users' text, whose direction of writing cannot spread to what is around it. */
export const userText = (...parts) => el("bdi", parts);

/** A dotted path, which breaks across lines at its dots if it can. */
export const pathText = (path) => userText(path.split(/(?<=\.)/).map((part) => [part, el("wbr")]));

export const button = (label, click) => el("button", { click }, label);

export const linkButton = (label, click) => el("button.link", { click }, label);

export const swatch = (color) => el("span.swatch", { style: `background: ${color}` });

/** A table. The columns whose indices are in `numeric` are set flush right. */
export function table(headings, rows, numeric = []) {
  const cell = (tag) => (content, at) => el(numeric.includes(at) ? `${tag}.number` : tag, content);
  return el(
    "table",
    el("thead", el("tr", headings.map(cell("th")))),
    el(
      "tbody",
      rows.map((row) => el("tr", row.map(cell("td")))),
    ),
  );
}

/** A disclosure whose content is made when it is first opened. */
export function disclosure(summary, makeContent) {
  const details = el("details", el("summary", summary));
  details.addEventListener("toggle", () => details.append(makeContent()), { once: true });
  return details;
}

/** Scrolls just far enough to show what a control has changed. */
export const reveal = (node) => node.scrollIntoView({ block: "nearest" });
