// Draws the page, and again whenever the choices in its address change.

function start(data) {
  // A ranking by surge has no column, so its rows stay in the order in which they came.
  const firstMeasure = { surge: "events", cost: data.pricePerGb > 0 ? "bytes" : "events" }[data.by] ?? data.by;
  const firstSort = data.by === "cost" ? costKey(data) : data.by;
  let drawnMeasure = "";
  function draw() {
    const chosen = choices();
    const isChosen = MEASURES.includes(chosen.measure);
    const measure = isChosen ? chosen.measure : firstMeasure;
    if (measure !== drawnMeasure) {
      drawnMeasure = measure;
      byId("measure").querySelector(`[value=${measure}]`).checked = true;
      showVolume(data, measure);
      showGroups(data, measure);
    }
    showStatements({ ...chosen, measure, sort: chosen.sort || (isChosen ? measure : firstSort) });
  }
  function arrive() {
    draw();
    goToOpenStatement();
  }
  if (data.diff) separateNewDetails(data.diff);
  setUpStatements(data);
  showOverview(data);
  showAdvice(data);
  showChanges(data);
  byId("measure").addEventListener("change", ({ target }) => choose({ measure: target.value, sort: "", order: "" }));
  addEventListener("choice", draw);
  addEventListener("popstate", arrive);
  arrive();
}

start(JSON.parse(byId("data").textContent));
