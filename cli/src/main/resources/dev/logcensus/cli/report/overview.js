// The title, the headline figures, and the findings in a sentence each.

function showOverview(data) {
  const { services } = data;
  const subject = services.length > 3 ? plural(services.length, "service") : services.join(", ");
  document.title = byId("title").textContent = subject ? `Logging report: ${subject}` : "Logging report";
  const instances = data.byInstance;
  byId("period").textContent = [
    period(data),
    `${duration(data.seconds)} counted`,
    instances.length === 1 ? instances[0].name : plural(instances.length, "instance"),
  ].join(" · ");
  byId("method").hidden = !("monthlyCost" in data);
  fill(byId("figures"), headlineFigures(data));
  fill(byId("findings"), findings(data).map((sentence) => sentence && el("li", {}, sentence)));
}

function headlineFigures(data) {
  const figure = (id, label, value, note) =>
    el("div", { id, class: "card" }, el("dt", {}, label), el("dd", {}, value), el("dd", { class: "muted" }, note));
  const errors = data.levels.ERROR.events;
  const effective = data.effectiveStatements?.estimate;
  const prices = [
    data.pricePerGb > 0 && `${price(data.pricePerGb)} per GB`,
    data.pricePerMillion > 0 && `${price(data.pricePerMillion)} per million`,
  ];
  return [
    "monthlyCost" in data &&
      figure("cost", "Estimated monthly cost", money(data.monthlyCost), prices.filter(Boolean).join(" + ")),
    figure("events", "Events", brief(data.events), `${brief(data.events / data.seconds)} a second`),
    figure("bytes", "Volume", size(data.bytes), `${size((data.bytes / data.seconds) * 86400)} a day`),
    figure("errors", "Errors", brief(errors), `${percent(errors, data.events)} of events`),
    figure("count", "Statements", whole(data.distinctStatements), effective > 0 && `effectively ${whole(effective)}`),
    Object.keys(data.distinct ?? {}).map((name) =>
      figure(null, capitalized(name), distinct(data, name), "distinct values")),
  ];
}

function findings(data) {
  if (data.events === 0) return ["Nothing was logged in this period."];
  return [
    largestFinding(data),
    surgeFinding(data),
    data.diff && diffFinding(data.diff),
    data.bytesCaution,
    data.diff?.bytesCaution,
    data.suppressed > 0 && `Limits suppressed ${plural(data.suppressed, "event")}, which saved about ${size(data.bytesSaved)}.`,
    data.shed > 0 && `${percent(data.shed, data.events)} of the events were shed under overload: counted, but in no statement.`,
    data.leftOut > 0 && `Some events are missing: ${plural(data.leftOut, "snapshot")} partly overlapped others and had to be left out.`,
    data.filtered && "The statements, packages, types and changes were filtered by level or logger. The totals were not.",
  ];
}

const mention = (statement) => [
  el("a", { href: "#statements", click: () => revealStatement(statement.id) }, el("code", {}, statement.template)),
  ` in ${simpleName(statement.logger)}`,
];

function largestFinding(data) {
  const [key, noun] = data.monthlyCost > 0 ? ["monthlyCost", "cost"] : ["bytes", "volume"];
  const largest = [...data.statements].sort((a, b) => b[key] - a[key]).slice(0, 5);
  if (largest.length === 0) return false;
  return [
    mention(largest[0]),
    " makes ",
    el("strong", {}, `${percent(largest[0][key], data[key])} of the ${noun}`),
    key === "monthlyCost" && `, ${money(largest[0][key])} a month`,
    `. Dropping it would save about ${size((largest[0].bytes / data.seconds) * 30 * 86400)} in 30 days.`,
    data.statements.length > 5 && ` Five statements make ${percent(sum(largest.map((it) => it[key])), data[key])}.`,
  ];
}

/** The statements with a flagged surge, the heaviest first. */
const surged = (data) => data.statements.filter((it) => it.surge?.onset).sort((a, b) => b.weight - a.weight);

function surgeFinding(data) {
  const [heaviest, ...others] = surged(data);
  return heaviest && [
    mention(heaviest),
    ` began to surge on ${moment(heaviest.surge.onset)}, and reached `,
    el("strong", {}, `${brief(heaviest.surge.factor)} times its usual rate`),
    ".",
    others.length > 0 && ` ${plural(others.length, "other statement")} surged too.`,
  ];
}

function diffFinding({ counts }) {
  return [
    el("a", { href: "#changes" }, "Against the older input"),
    ": ",
    el("strong", {}, plural(counts.new, "new statement")),
    `, ${whole(counts.up)} up, ${whole(counts.down)} down and ${whole(counts.gone)} gone`,
    counts.unsure > 0 && `; ${whole(counts.unsure)} more may be new`,
    ".",
  ];
}
