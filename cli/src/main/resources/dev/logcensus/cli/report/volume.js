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
    { class: "chart", tabindex: 0, role: "group", "aria-label": "Chart. The arrow keys read out each step." },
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
  ]);
  return chart;
}

/** From 0 to at least the peak, in up to four round steps. */
function roundMarks(peak) {
  const reach = peak || 1;
  const power = 10 ** Math.floor(Math.log10(reach / 4));
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * power).find((it) => 4 * it >= reach);
  return Array.from({ length: Math.ceil(reach / step) + 1 }, (_, i) => i * step);
}

function stepName({ start, step }, index) {
  return (step < 60000 ? preciseClock : moment)(start + index * step);
}

function timeTicks({ start, step }, steps) {
  const every = [1, 2, 3, 4, 6, 8, 12, 16, 20, 24].find((count) => steps / count <= 8);
  const ticks = [];
  for (let i = 0; i < steps; i++) {
    const time = start + i * step;
    if ((time / step) % every === 0) {
      const isDate = every * step >= DAY || (step >= 60000 && clock(time) === "00:00");
      const label = isDate ? date(time) : every * step < 60000 || time % 60000 ? preciseClock(time) : clock(time);
      ticks.push(el("span", { class: "tick", style: { left: `${(100 * i) / steps}%` } }, label));
    }
  }
  return el("div", { class: "ticks" }, ticks);
}

/** Describes the step under the pointer, or the one chosen with the arrow keys. */
function addReadout(chart, steps, first, describe) {
  const text = el("div", { role: "status" });
  const cursor = el("div", { class: "cursor" }, text);
  let at = first;
  function moveTo(index) {
    at = Math.max(0, Math.min(steps - 1, index));
    cursor.style.left = `${(100 * (at + 0.5)) / steps}%`;
    cursor.classList.toggle("flipped", at > steps / 2);
    fill(text, describe(at));
  }
  chart.addEventListener("pointermove", (event) => {
    const box = chart.getBoundingClientRect();
    moveTo(Math.floor((steps * (event.clientX - box.left)) / box.width));
  });
  chart.addEventListener("keydown", (event) => {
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
