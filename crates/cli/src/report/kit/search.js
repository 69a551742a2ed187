// Finding text, whatever its case, accents or kind of apostrophe.

import { el, userText } from "./dom.js";

export function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().replace(/[‘’]/g, "'").replaceAll("ς", "σ");
}

/** A search field, which hands `search` the folded query. */
export function searchField(label, search) {
  const input = ({ target }) => search(fold(target.value.trim()));
  return el("input", {
    type: "search",
    dir: "auto",
    placeholder: label,
    "aria-label": label,
    input,
  });
}

/** `text` with the first occurrence of a folded `query` marked. */
export function highlighted(text, query) {
  const start = query ? fold(text).indexOf(query) : -1;
  if (start < 0) return userText(text);
  const parts = ["", "", ""];
  let offset = 0;
  for (const character of text) {
    const length = fold(character).length;
    const part = offset + length <= start ? 0 : offset < start + query.length ? 1 : 2;
    parts[part] += character;
    offset += length;
  }
  return userText(parts[0], el("mark", parts[1]), parts[2]);
}
