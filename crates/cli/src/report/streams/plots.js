// The plots, which share one span of time and one cursor.

import { Chart } from "../kit/chart.js";
import { button, el, fill, linkButton, userText } from "../kit/dom.js";
import { listen } from "../kit/gestures.js";
import { clamp, counted } from "../kit/numbers.js";
import { showDialog, showTooltip } from "../kit/overlays.js";
import { paintScores, paintStream } from "./paint.js";
import { readingOf, showReadings, sliceSummary } from "./readout.js";
import {
  middleOf,
  PLOT_LEFT,
  Span,
  sliceCount,
  sliceOfStep,
  streams,
  ticksOfSteps,
  timeOf,
  WHOLE_SPAN,
} from "./timeline.js";
import { longestPause } from "./trace.js";

/** The pointer finds an alarm from this many pixels away. */
const ALARM_REACH = 4;
/** An incident is shown with at least this many steps on either side. */
const LEAST_CONTEXT = 40;
const HELP =
  "Red is an alarm, strongest on its culprit; grey is a gap. Drag to zoom, click for a table of readings.";

export class Plots {
  #span = new Span(WHOLE_SPAN);
  #cursor = 0;
  #status = el("span.muted.small", { role: "status" });
  #scores = new Chart("scores", "The plant's score over time", (...canvas) =>
    paintScores(...canvas, this.#span),
  );
  #plots = streams.map((stream, index) =>
    this.#plot({ ...stream, index, pause: longestPause(stream.readings) }),
  );
  #list = el(
    "div.streams",
    this.#plots.map(({ node }) => node),
  );
  node = el(
    "section.card.plots",
    el("div.pinned", this.#toolbar(), el("div.plot", this.#scores.canvas)),
    el("p.muted.small", HELP),
    this.#list,
  );

  constructor() {
    this.#listen(this.#scores);
    new ResizeObserver(() => this.#placeCursor()).observe(this.node);
    this.#setSpan(WHOLE_SPAN);
    this.#setCursor(sliceCount - 1);
  }

  /** Zooms on an incident, with its culprit's plot first and the other blamed streams next. */
  showIncident({ steps, culprit, blamed }) {
    const rank = ({ stream }) =>
      stream.index === culprit ? 0 : blamed.includes(stream.index) ? 1 : 2;
    this.#plots.sort((a, b) => rank(a) - rank(b) || a.stream.index - b.stream.index);
    fill(
      this.#list,
      this.#plots.map(({ node }) => node),
    );
    const [from, to] = ticksOfSteps(steps);
    const context = Math.max(LEAST_CONTEXT, (to - from) / 2);
    this.#setSpan([from - context, to + context]);
    this.#setCursor(sliceOfStep(steps.start));
    const { top } = this.node.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.node.scrollIntoView();
  }

  #toolbar() {
    const control = (label, name, click) =>
      el("button", { click, title: name, "aria-label": name }, label);
    return el(
      "div.bar",
      el("h2", "Score"),
      this.#status,
      el(
        "span.bar.end",
        control("‹", "Earlier", () => this.#pan(-0.5)),
        control("›", "Later", () => this.#pan(0.5)),
        control("+", "Zoom in", () => this.#zoom(0.25)),
        control("−", "Zoom out", () => this.#zoom(4)),
        button("Show all", () => this.#setSpan(WHOLE_SPAN)),
      ),
    );
  }

  #plot(stream) {
    const chart = new Chart("stream", `Readings of ${stream.name}`, (...canvas) =>
      paintStream(...canvas, this.#span, stream),
    );
    const reading = el("b.end.reading");
    this.#listen(chart, stream);
    const heading = el(
      "div.bar",
      el("h2", userText(stream.name)),
      stream.mate && mateLink(stream),
      reading,
    );
    return { stream, chart, reading, node: el("article", heading, el("div.plot", chart.canvas)) };
  }

  #listen(chart, stream) {
    const sliceAt = ([x]) => this.#span.sliceAt(x, chart.width, ALARM_REACH);
    const point = (slice) => {
      this.#setCursor(slice);
      const x = this.#span.xScale(chart.width)(middleOf(this.#cursor));
      showTooltip(chart.canvas, [x, chart.height - 8], sliceSummary(this.#cursor, stream));
    };
    const open = (slice) =>
      showReadings(
        slice,
        this.#plots.map(({ stream }) => stream),
      );
    const step = (direction) => (event) => {
      const [first, end] = this.#span.slices;
      point(this.#cursor + direction * (event.shiftKey ? Math.ceil((end - first) / 20) : 1));
    };
    listen(chart.canvas, {
      point: (at) => point(sliceAt(at)),
      pick: (at) => open(sliceAt(at)),
      drag: ([a], [b], isDone) => {
        const pixels = [Math.min(a, b), Math.max(a, b)].map((x) =>
          clamp(x, PLOT_LEFT, chart.width),
        );
        if (isDone) this.#setSpan(pixels.map((x) => this.#span.tickAt(x, chart.width)));
        else this.#shade(...pixels);
      },
      keys: {
        ArrowLeft: step(-1),
        ArrowRight: step(1),
        Enter: () => open(this.#cursor),
        "+": () => this.#zoom(0.25),
        "-": () => this.#zoom(4),
      },
    });
  }

  #pan(share) {
    const { from, to, length } = this.#span;
    this.#setSpan([from + share * length, to + share * length]);
  }

  #zoom(factor) {
    const half = (this.#span.length * factor) / 2;
    this.#setSpan([middleOf(this.#cursor) - half, middleOf(this.#cursor) + half]);
  }

  #setSpan(ticks) {
    this.#span = new Span(ticks);
    const [first, end] = this.#span.slices;
    fill(
      this.#status,
      first < end ? [userText(timeOf(first)), " to ", userText(timeOf(end - 1))] : "no readings",
    );
    for (const chart of [this.#scores, ...this.#plots.map(({ chart }) => chart)]) chart.redraw();
    if (first < end && !this.#isInView(this.#cursor)) this.#setCursor((first + end) >> 1);
    this.#placeCursor();
  }

  #isInView(slice) {
    return this.#span.slices[0] <= slice && slice < this.#span.slices[1];
  }

  #setCursor(slice) {
    this.#cursor = clamp(slice, 0, sliceCount - 1);
    if (!this.#isInView(this.#cursor)) this.#zoom(1);
    for (const { stream, reading } of this.#plots)
      fill(reading, userText(readingOf(stream, this.#cursor)));
    this.#placeCursor();
  }

  #placeCursor() {
    const { width } = this.#scores;
    const x = clamp(this.#span.xScale(width)(middleOf(this.#cursor)), PLOT_LEFT, width - 2);
    this.#shade(x, x);
  }

  /** The style sheet draws this band over every plot. */
  #shade(from, to) {
    this.node.style.setProperty("--shade-left", `${from}px`);
    this.node.style.setProperty("--shade-width", `${to - from}px`);
  }
}

function mateLink({ name, mate: { stream, lag, schema } }) {
  const timing =
    lag === 0 ? "" : `, ${counted(Math.abs(lag), "step")} ${lag > 0 ? "ahead" : "behind"}`;
  const relation = ["goes with ", userText(streams[stream].name), timing];
  const show = () =>
    showDialog(
      [userText(name), " ", relation],
      el(
        "ul",
        schema.map((line) => el("li", userText(line))),
      ),
    );
  return el("span.small", linkButton(relation, show));
}
