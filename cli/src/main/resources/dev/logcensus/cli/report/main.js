// Draws the page, and again whatever depends on the measure when the reader picks another.

function start(data) {
  function measureBy(measure, sort) {
    showVolume(data, measure);
    drawStatements({ measure, sort, descending: true });
    showGroups(data, measure);
  }
  showOverview(data);
  showChanges(data);
  byId("mined").hidden = !data.statements.some((it) => it.origin === "mined");
  setUpStatements(data);
  // A ranking by surge has no column, so its rows stay in the order in which they came.
  const first = { surge: "events", cost: data.pricePerGb > 0 ? "bytes" : "events" }[data.by] ?? data.by;
  byId("measure").querySelector(`[value=${first}]`).checked = true;
  byId("measure").addEventListener("change", ({ target }) => measureBy(target.value, target.value));
  measureBy(first, data.by === "cost" ? "monthlyCost" : data.by);
}

start(JSON.parse(byId("data").textContent));
