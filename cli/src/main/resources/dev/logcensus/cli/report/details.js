// All that is known of one statement, shown under its row.

const ORIGINS = {
  literal: "as written in the code",
  code: "read from the class files",
  text: "none: the code has no constant words for these messages",
  mined: "derived from built text",
};

function details(statement, data) {
  const fact = (name, value) => value && [el("dt", {}, name), el("dd", {}, value)];
  const bounded = (key, format) => {
    const error = statement.errors?.[key] ?? 0;
    return format(statement[key]) + (error > 0 ? ` to ${format(statement[key] + error)}` : "");
  };
  const { surge } = statement;
  return el("div", { class: "details" },
    el("dl", {},
      fact("Id", el("code", {}, statement.id)),
      fact("Exception", statement.exception),
      fact("Type", statement.type),
      fact("Template", ORIGINS[statement.origin]),
      fact("Source", statement.source && el("code", {}, statement.source)),
      fact("Suppressed", statement.suppressed > 0 &&
        `${plural(statement.suppressed, "event")}, which saved about ${size(statement.bytesSaved)}`),
      fact("Events", bounded("events", whole)),
      fact("Bytes", data.bytesCaution ? `about ${whole(statement.bytes)}` : bounded("bytes", whole)),
      fact("Weight", bounded("weight", whole)),
      fact("Monthly cost", "monthlyCost" in statement && `about ${bounded("monthlyCost", money)}`),
      Object.keys(statement.distinct ?? {}).map((name) => fact(capitalized(name), distinctWithError(statement, name))),
      fact("First seen", statement.firstSeen &&
        fullMoment(statement.firstSeen) + (statement.new ? "" : "; the baseline may have seen it earlier")),
      fact("Surge", surge?.onset &&
        `from ${fullMoment(surge.onset)}: ${brief(surge.rate)} a second, against a usual ${brief(surge.baseline)}`),
      fact("Most from", statement.leader && `${statement.leader}, ${percent(statement.leaderEvents, statement.events)} of events`)),
    statement.trend && el("div", {},
      el("h3", {}, `Events over time, up to ${brief(statement.peak)} a minute`),
      trend(statement),
      el("div", { class: "bar muted" }, el("span", {}, moment(data.from)), el("span", {}, moment(data.to)))),
    Object.entries(statement.breakdown ?? {}).map(([key, breakdown]) => valuesOf(key, breakdown)));
}

function distinctWithError(statement, name) {
  const error = statement.distinctError?.[name]?.standardError;
  return distinct(statement, name) + (error > 0 ? ` (standard error ${percent(error, 1)})` : "");
}

function valuesOf(key, { events, values, atLeast }) {
  const row = (it) =>
    el("li", {}, el("span", {}, it.value), meter(it.events, events),
      el("span", { class: "number" }, whole(it.events), it.error > 0 && ` to ${whole(it.events + it.error)}`));
  return el("div", {},
    el("h3", {}, `Events by ${key}`, atLeast && ", of those examined"),
    el("ul", { class: "values" }, values.map(row)));
}
