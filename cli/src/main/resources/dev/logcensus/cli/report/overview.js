// The title, the headline figures, and the findings in a sentence each.

function showOverview(data) {
  const { services } = data;
  const subject = services.length > 3 ? plural(services.length, "service") : services.join(", ");
  document.title = byId("title").textContent = subject ? `Logging report: ${subject}` : "Logging report";
  const instances = data.byInstance;
  byId("period").textContent = [
    ...(data.seconds ? [period(data), `${duration(data.seconds)} counted`] : ["From a log without times"]),
    instances.length === 1 ? instances[0].name : plural(instances.length, "instance"),
  ].join(" · ");
  byId("mined").hidden = !data.statements.some((it) => it.origin === "mined");
  byId("method").hidden = !("monthlyCost" in data);
  fill(byId("figures"), headlineFigures(data));
  fill(byId("findings"), findings(data).map((sentence) => sentence && el("li", {}, sentence)));
}

function headlineFigures(data) {
  const figure = (id, label, value, note) =>
    el("div", { id, class: "card" }, el("dt", {}, label), el("dd", {}, value), el("dd", { class: "muted" }, note));
  const errors = data.levels.ERROR.events;
  const prices = [
    data.pricePerGb > 0 && `${price(data.pricePerGb)} per GB`,
    data.pricePerMillion > 0 && `${price(data.pricePerMillion)} per million`,
  ];
  return [
    "monthlyCost" in data &&
      figure("cost", "Estimated monthly cost", money(data.monthlyCost), prices.filter(Boolean).join(" + ")),
    "cost" in data && figure("cost", "Cost of these events", money(data.cost), prices.filter(Boolean).join(" + ")),
    figure("events", "Events", brief(data.events), data.seconds ? `${brief(data.events / data.seconds)} a second` : "in all"),
    figure("bytes", "Volume", size(data.bytes), data.seconds ? `${size((data.bytes / data.seconds) * 86400)} a day` : "in all"),
    figure("errors", "Errors", brief(errors), `${percent(errors, data.events)} of events`),
    figure("count", "Statements", whole(data.distinctStatements), "that logged"),
    (data.suppressed > 0 || data.bytesSaved > 0) && figure("saved", "Saved by limits", size(data.bytesSaved), heldBack(data)),
    Object.keys(data.distinct ?? {}).map((name) =>
      figure(null, capitalized(name), distinct(data, name), "distinct values")),
  ];
}

function findings(data) {
  if (data.events === 0) return ["Nothing was logged in this period."];
  return [
    largestFinding(data),
    surgeFinding(data),
    limitFinding(data),
    data.diff && diffFinding(data.diff),
    data.forecastCaution,
    data.traceBytes > 0 && `Stack traces are ${percent(data.traceBytes, data.bytes)} of the bytes.`,
    data.destinations.length > 0 && `The events went to ${destinationsOf(data)}.`,
    data.bytesCaution,
    data.unstoppable,
    data.diff?.bytesCaution,
    data.shed > 0 && `${percent(data.shed, data.events)} of the events came too fast to be identified. They are in the totals, but in no statement.`,
    data.leftOut > 0 && `Some events are missing: ${plural(data.leftOut, "snapshot")} partly overlapped others and had to be left out.`,
    data.filtered && "The statements, packages, types and changes were filtered by level or logger. The totals were not.",
  ];
}

/** With a link, unless --limit or --support kept the statement out of the table. */
function mention(statement) {
  const template = el("code", {}, statement.template);
  return table.byId.has(statement.id)
    ? [el("a", { href: statementAddress(statement.id) }, template), ` in ${simpleName(statement.logger)}`]
    : [template, ` in ${simpleName(statement.logger)} (id ${statement.id.slice(0, 8)}, not in the table)`];
}

function largestFinding(data) {
  const [key, noun] = data[costKey(data)] > 0 ? [costKey(data), "cost"] : ["bytes", "volume"];
  const { largest } = data.findings;
  return largest.length > 0 && [
    mention(largest[0]),
    " makes ",
    el("strong", {}, `${percent(largest[0][key], data[key])} of the ${noun}`),
    ".",
    data.distinctStatements > 5 && largest.length === 5 &&
      ` Five statements make ${percent(sum(largest.map((it) => it[key])), data[key])}.`,
  ];
}

function surgeFinding(data) {
  const { surged, surges } = data.findings;
  return surged && [
    mention(surged),
    ` began to surge on ${moment(surged.surge.onset)}, and reached `,
    el("strong", {}, surgeText(surged.surge, data)),
    ".",
    surges > 1 && ` ${plural(surges - 1, "other statement")} surged too.`,
  ];
}

function limitFinding({ findings: { limited } }) {
  return limited && [
    "A limit on ", mention(limited), " had ", el("strong", {}, heldBack(limited)),
    limited.bytesSaved > 0 ? `, which saved about ${size(limited.bytesSaved)}.` : ".",
  ];
}

function diffFinding({ counts }) {
  return [
    el("button", { type: "button", class: "link", click: () => scrollToPart("changes") }, "Against the older input"),
    ": ",
    el("strong", {}, plural(counts.new, "new statement")),
    counts.newDetail > 0 && `, ${whole(counts.newDetail)} with a new cause or caller`,
    `, ${whole(counts.up)} up, ${whole(counts.down)} down and ${whole(counts.gone)} gone`,
    counts.unsure > 0 && `; ${whole(counts.unsure)} more may be new`,
    ".",
  ];
}
