// A canvas that keeps up with its size and the colour scheme, and is painted only while in view.

import { el } from "./dom.js";

const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

/** One of the colours of page.css. */
export const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** Steps of the golden angle keep neighbouring groups apart, however many there are. */
export const groupColor = (index) =>
  `oklch(${index % 2 ? 0.72 : 0.6} 0.15 ${255 + index * 137.508})`;

export class Chart {
  #paint;
  #isStale = true;
  #isInView = false;

  /** The style sheet gives `className` its height. `paint(pen, width, height)` works in CSS pixels. */
  constructor(className, label, paint) {
    this.#paint = paint;
    this.canvas = el(`canvas.${className}`, { role: "img", "aria-label": label });
    const noteVisibility = (changes) => {
      this.#isInView = changes.at(-1).isIntersecting;
      this.#refresh();
    };
    new IntersectionObserver(noteVisibility, { rootMargin: "200px" }).observe(this.canvas);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    DARK_SCHEME.addEventListener("change", () => this.redraw());
    addEventListener("beforeprint", () => this.#repaint());
  }

  get width() {
    return this.canvas.clientWidth;
  }

  get height() {
    return this.canvas.clientHeight;
  }

  redraw() {
    this.#isStale = true;
    requestAnimationFrame(() => this.#refresh());
  }

  #refresh() {
    if (this.#isStale && this.#isInView) this.#repaint();
  }

  #repaint() {
    const { canvas, width, height } = this;
    this.#isStale = false;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      font: "11px system-ui, sans-serif",
      textBaseline: "middle",
      lineJoin: "round",
    });
    this.#paint(pen, width, height);
  }
}

export function strokeLine(pen, color, points, dashes = []) {
  pen.strokeStyle = color;
  pen.setLineDash(dashes);
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
}

export function fillBox(pen, color, [x, y, width, height], opacity = 1) {
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

export function writeLabel(
  pen,
  text,
  [x, y],
  textAlign = "center",
  color = themeColor("muted"),
  room = 1e4,
) {
  Object.assign(pen, { fillStyle: color, textAlign });
  pen.fillText(text, x, y, room);
}
