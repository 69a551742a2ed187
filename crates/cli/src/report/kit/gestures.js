// Pointing, clicking, dragging and typing on a chart.

import { hideTooltip } from "./overlays.js";

/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 6;

/**
 * Calls `point(at)`, `pick(at)` and `leave()`; `drag(from, to, isDone)` during and after a drag;
 * and the function that `keys` has for a key, with the event. Places are [x, y] in the canvas.
 */
export function listen(canvas, { point, pick, leave, drag, keys }) {
  let pressed = null;
  const placeOf = (event) => [event.offsetX, event.offsetY];
  const isDrag = ([x, y]) =>
    drag && pressed && Math.hypot(x - pressed[0], y - pressed[1]) >= LEAST_DRAG;
  const end = () => {
    pressed = null;
    hideTooltip();
    leave?.();
  };
  const listeners = {
    pointerdown(event) {
      pressed = event.button === 0 ? placeOf(event) : null;
      if (pressed) canvas.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      if (!isDrag(placeOf(event))) return point(placeOf(event));
      hideTooltip();
      drag(pressed, placeOf(event), false);
    },
    pointerup(event) {
      if (isDrag(placeOf(event))) drag(pressed, placeOf(event), true);
      else if (pressed) pick(placeOf(event));
      pressed = null;
    },
    keydown(event) {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key](event);
    },
    pointerleave: end,
    pointercancel: end,
    blur: hideTooltip,
  };
  for (const [name, listener] of Object.entries(listeners)) canvas.addEventListener(name, listener);
  canvas.ariaKeyShortcuts = Object.keys(keys).join(" ");
  canvas.tabIndex = 0;
  canvas.role = "application";
}
