const { streams, slices, stepsInSlice, training, alarms } = DATA;
const WIDTH = Math.max(600, document.getElementById("streams").clientWidth);
const [LEFT, TRACE, SCORES, AXIS] = [70, 76, 34, 18];
const [LOW, HIGH, SCORE, BLAMED] = [0, 1, 2, 3];
const HIGHEST_SCORE = 2;

const x = (slice) => LEFT + (slice / slices.length) * (WIDTH - LEFT);
const when = (slice) => slices[slice].time ?? `step ${slice * stepsInSlice + 1}`;

function drawTrace(context, stream, marks) {
  const known = marks.filter((mark) => mark[LOW] !== null);
  if (!known.length) return;
  const low = Math.min(...known.map((mark) => mark[LOW]));
  const high = Math.max(...known.map((mark) => mark[HIGH]));
  const y = (value) => TRACE - 5 - ((value - low) / (high - low || 1)) * (TRACE - 10);
  context.strokeStyle = "#28598f";
  context.beginPath();
  let last = -Infinity;
  marks.forEach((mark, slice) => {
    if (mark[LOW] === null) return;
    if (slices[slice].gap || x(slice) - last > 30) context.moveTo(x(slice), y(mark[LOW]));
    context.lineTo(x(slice), y(mark[LOW]));
    context.lineTo(x(slice), y(mark[HIGH]));
    last = x(slice);
  });
  context.stroke();
  const name = (value) => stream.categories[value] ?? Number(value.toPrecision(4));
  context.fillText(name(high), LEFT - 6, 12, LEFT - 8);
  context.fillText(name(low), LEFT - 6, TRACE - 2, LEFT - 8);
}

function dashed(context, pattern, ...ends) {
  context.setLineDash(pattern);
  context.strokeStyle = "#5d6877";
  context.beginPath();
  ends.forEach((end) => context.lineTo(...end));
  context.stroke();
  context.setLineDash([]);
}

function plot(stream, index) {
  const canvas = element("canvas");
  const context = surface(canvas, WIDTH, TRACE + SCORES + AXIS);
  const marks = slices.map((slice) => slice.marks[index]);
  const column = (slice, color, top, height) => {
    context.fillStyle = color;
    context.fillRect(Math.floor(x(slice)), top, Math.ceil(x(slice + 1)) - Math.floor(x(slice)), height);
  };
  marks.forEach((mark, slice) => {
    if (slice * stepsInSlice < training) column(slice, "#f0f2f5", 0, TRACE + SCORES);
    if (mark[BLAMED]) column(slice, "#fadadd", 0, TRACE);
    if (mark[SCORE] === null) return;
    const height = 1 + Math.min(mark[SCORE] / HIGHEST_SCORE, 1) * (SCORES - 3);
    column(slice, mark[SCORE] > 1 ? "#c62f3b" : "#aab2bd", TRACE + SCORES - height, height);
  });
  slices.forEach(({ gap }, slice) => gap && dashed(context, [1, 3], [x(slice), 0], [x(slice), TRACE]));
  const alarmLine = TRACE + SCORES / 2;
  dashed(context, [4, 4], [x(training / stepsInSlice), alarmLine], [WIDTH, alarmLine]);

  Object.assign(context, { fillStyle: "#5d6877", font: "11px system-ui", textAlign: "right" });
  context.fillText("score", LEFT - 6, alarmLine + 4);
  drawTrace(context, stream, marks);
  context.textAlign = "left";
  const ticks = Math.floor(WIDTH / 200);
  for (let tick = 0; tick < ticks; tick++) {
    const slice = Math.floor((tick * slices.length) / ticks);
    context.fillRect(x(slice), TRACE + SCORES, 1, AXIS - 4);
    context.fillText(when(slice), x(slice) + 4, TRACE + SCORES + AXIS - 5);
  }
  canvas.onmousemove = ({ offsetX }) => {
    const slice = Math.floor(((offsetX - LEFT) / (WIDTH - LEFT)) * slices.length);
    if (slices[slice]) canvas.title = `${when(slice)}: score ${marks[slice][SCORE] ?? "none"}`;
  };
  return canvas;
}

function heading({ name, mate }) {
  const about = mate
    ? `with ${streams[mate.stream].name}, lag ${mate.lag}, strength ${mate.strength.toFixed(2)}`
    : "has no mate";
  const title = element("summary", {}, element("b", {}, name), " ", element("span", { className: "muted" }, about));
  return element("details", {}, title, element("pre", {}, mate ? mate.schema.join("\n") : ""));
}

function alarmTable() {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const cells = ({ culprit, steps, times, score }) =>
    [streams[culprit].name, steps.join("–"), times[0] ?? "", times[1] ?? "", score.toFixed(2)];
  const header = row("th", ["Likelier culprit", "Steps", "From", "To", "Highest score"]);
  const note = DATA.alarmsCut ? [row("td", [`Only the first ${alarms.length} are listed.`])] : [];
  return element("table", {}, header, ...alarms.map((alarm) => row("td", cells(alarm))), ...note);
}

document.getElementById("alarms").append(alarms.length ? alarmTable() : "None.");
streams.forEach((stream, index) => document.getElementById("streams").append(heading(stream), plot(stream, index)));
