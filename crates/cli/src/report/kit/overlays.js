// The tooltip and the dialog, which are in view wherever the page is scrolled to.

import { button, el, fill } from "./dom.js";
import { clamp } from "./numbers.js";

const TOOLTIP_GAP = 14;
const tooltip = el("div.card.tooltip", { role: "tooltip", "aria-live": "polite", hidden: "" });
const dialog = el("dialog.card", { "aria-labelledby": "dialog-title" });
document.body.append(tooltip, dialog);

/** Shows `content` beside the point (x, y) of `node`. */
export function showTooltip(node, [x, y], ...content) {
  fill(tooltip, content).hidden = false;
  const { left, top } = node.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const beside = (at, size, room) => {
    const fitsAfter = at + TOOLTIP_GAP + size <= room;
    return clamp(fitsAfter ? at + TOOLTIP_GAP : at - TOOLTIP_GAP - size, 8, room - size);
  };
  tooltip.style.left = `${beside(left + x, tooltip.offsetWidth, clientWidth)}px`;
  tooltip.style.top = `${beside(top + y, tooltip.offsetHeight, clientHeight)}px`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

export function showDialog(title, ...content) {
  const close = el("span.end", button("Close", closeDialog));
  fill(
    dialog,
    el("div.bar", el("h2", { id: "dialog-title" }, title), close),
    el("div.stack", content),
  );
  hideTooltip();
  if (!dialog.open) dialog.showModal();
  close.firstChild.focus();
  dialog.scrollTop = 0;
}

export function closeDialog() {
  dialog.close();
}
