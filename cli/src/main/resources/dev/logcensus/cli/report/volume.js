// Volume by level: over time if the input has a course in time, else as one bar.

function showVolume(data, measure) {
  const levels = LEVELS.filter((level) => data.levels[level].events > 0);
  const total = (level) => data.levels[level][measure];
  const { timeline } = data;
  const key = (level) =>
    el("li", {}, el("i", { class: level }), `${level} `, el("strong", {}, amount(measure, total(level))),
      el("span", { class: "muted" }, ` ${percent(total(level), data[measure])}`));
  const piece = (level) => el("span", { class: level, style: { flexGrow: total(level) } });
  byId("volume").hidden = levels.length === 0;
  fill(
    byId("volume"),
    el("div", { class: "bar" },
      el("h2", {}, `${capitalized(measure)} ${timeline ? "a minute " : "by level"}`,
        timeline && el("small", {}, `in steps of ${duration(timeline.step / 1000)}`)),
      el("ul", { class: "legend" }, timeline && el("li", { class: "muted" }, "In all:"), levels.map(key))),
    timeline ? timeChart(timeline, measure, levels) : el("div", { class: "split" }, levels.map(piece)),
    timeline && el("div", { id: "step", "aria-live": "polite" }, el("p", { class: "muted" }, "Click a step to see what was logged then.")),
  );
}

function timeChart(timeline, measure, levels) {
  const rates = timeline[measure];
  const steps = rates.INFO.length;
  const totals = rates.INFO.map((_, i) => sum(levels.map((level) => rates[level][i])));
  const marks = roundMarks(Math.max(...totals));
  const top = marks.at(-1);
  // The most severe at the bottom, where a small amount is easiest to see.
  let lows = totals.map(() => 0);
  const bands = [...levels].reverse().map((level) => {
    const highs = lows.map((low, i) => low + (100 * rates[level][i]) / top);
    const shape = band(level, lows, highs);
    lows = highs;
    return shape;
  });
  const gaps = rates.INFO.map((rate, x) => rate === null && svg("rect", { class: "gap", x, width: 1, height: 100 }));
  const chart = el(
    "div",
    { class: "chart", tabindex: 0, role: "group", "aria-label": "Chart. The arrow keys read out each step, and Enter lists its statements." },
    marks.map((mark) => el("div", { class: "mark", style: { bottom: `${(100 * mark) / top}%` } },
      el("span", {}, amount(measure, mark)))),
    plot(steps, gaps, bands),
    timeTicks(timeline, steps),
  );
  addReadout(chart, steps, totals.indexOf(Math.max(...totals)), (i) => [
    el("strong", {}, stepName(timeline, i)),
    rates.INFO[i] === null
      ? el("div", {}, "Nothing was counting")
      : levels.map((level) => el("div", {}, el("i", { class: level }), level, el("b", {}, amount(measure, rates[level][i])))),
  ], (i) => showStep(timeline, measure, i, totals[i]));
  return chart;
}

/** Lists the largest statements of one step under the chart. */
function showStep(timeline, measure, index, total) {
  const leaders = Object.entries(timeline.leaders[measure][index])
    .map(([id, rate]) => ({ statement: table.byId.get(id), rate }));
  const item = ({ statement, rate }) =>
    valueRow([levelTag(statement.level), " ", mention(statement)], Math.min(rate, total), total, amount(measure, rate));
  fill(byId("step"),
    el("h3", {}, `${stepName(timeline, index)}: ${leaders.length > 0 ? `${measure} a minute` : "no listed statement logged"}`),
    el("ul", { class: "values" }, leaders.map(item)));
}

/** From 0 to at least the peak, in up to four round steps. */
function roundMarks(peak) {
  const reach = peak || 1;
  const power = 10 ** Math.floor(Math.log10(reach / 4));
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * power).find((it) => 4 * it >= reach);
  return Array.from({ length: Math.ceil(reach / step) + 1 }, (_, i) => i * step);
}

/** A step of days begins at any hour of the reader's day, so a long step is named with its end. */
function stepName({ start, step }, index) {
  const from = start + index * step;
  return step < 60000 ? preciseClock(from) : step > 3600000 ? `${moment(from)} to ${moment(from + step)}` : moment(from);
}

const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200];

/** Up to eight round times of the reader's own clock, which need not be round in UTC. */
function roundTimes(from, to) {
  const seconds = TICK_SECONDS.find((it) => 8000 * it >= to - from);
  const days = Math.ceil((to - from) / 8 / DAY);
  const first = new Date(from);
  const times = new Set();
  for (let i = 0, time = 0; time < to; i++) {
    // Date counts in local fields, so that midnight stays midnight when the clocks change.
    time = new Date(first.getFullYear(), first.getMonth(), first.getDate() + (seconds ? 0 : i * days), 0, 0, i * (seconds ?? 0)).getTime();
    if (time >= from && time < to) times.add(time);
  }
  return { times: [...times], format: seconds < 60 ? preciseClock : clock, isDaily: !seconds };
}

function timeTicks({ start, step }, steps) {
  const { times, format, isDaily } = roundTimes(start, start + steps * step);
  const isDate = (time) => isDaily || preciseClock(time) === "00:00:00";
  // A narrow screen shows every other label, and those must include the dates.
  const kept = Math.max(0, times.findIndex(isDate)) % 2;
  return el("div", { class: "ticks" }, times.map((time, i) =>
    el("span", { class: i % 2 === kept ? "tick" : "tick wide", style: { left: `${(100 * (time - start)) / (steps * step)}%` } },
      isDate(time) ? date(time) : format(time))));
}

/** Describes the step under the pointer or finger, or the one chosen with the arrow keys. A click picks it. */
function addReadout(chart, steps, first, describe, pick) {
  const text = el("div", { role: "status" });
  const cursor = el("div", { class: "cursor" }, text);
  let at = first;
  function moveTo(index) {
    at = Math.max(0, Math.min(steps - 1, index));
    cursor.style.setProperty("--at", `${(100 * (at + 0.5)) / steps}%`);
    cursor.classList.toggle("flipped", at > steps / 2);
    fill(text, describe(at));
  }
  // A tap does not move the pointer.
  for (const type of ["pointerdown", "pointermove"]) {
    chart.addEventListener(type, (event) => {
      const box = chart.getBoundingClientRect();
      moveTo(Math.floor((steps * (event.clientX - box.left)) / box.width));
    });
  }
  // The readout shows while the chart has the focus, which not every phone gives it on a tap.
  chart.addEventListener("pointerdown", (event) => event.pointerType !== "mouse" && chart.focus({ preventScroll: true }));
  chart.addEventListener("click", () => pick(at));
  chart.addEventListener("keydown", (event) => {
    if (event.key === "Enter") pick(at);
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -steps, End: steps }[event.key];
    if (move) {
      event.preventDefault();
      moveTo(at + move);
    }
  });
  moveTo(first);
  chart.append(cursor);
}

/** A statement's events over time, from zero to its own peak. */
function trend(statement) {
  const heights = [...statement.trend].map((digit) => (100 * (parseInt(digit, 36) || 0)) / 35);
  return el("div", { class: "trend", role: "img", "aria-label": `Peak: ${brief(statement.peak)} a minute` },
    plot(heights.length, band(statement.level, heights.map(() => 0), heights)));
}
