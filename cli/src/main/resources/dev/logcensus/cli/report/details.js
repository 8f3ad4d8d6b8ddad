// All that is known of one statement, shown under its row.

const ORIGINS = {
  literal: "as written in the code",
  code: "read from the class files; <*> marks what varies",
  text: "none: the code has no constant words for these messages",
  mined: "inferred from the messages; <*> marks what varies",
};

const fact = (name, value) => value && [el("dt", {}, name), el("dd", {}, value)];

function details(statement, data) {
  return el("div", { class: "details" },
    el("dl", {}, identityFacts(statement, true), figureFacts(statement, data), historyFacts(statement, data)),
    el("div", { class: "parts" },
      codeParts(statement),
      statement.trend && el("div", {},
        el("h3", {}, `Events over time, up to ${brief(statement.peak)} a minute`),
        trend(statement),
        el("div", { class: "bar muted" }, el("span", {}, moment(data.from)), el("span", {}, moment(data.to)))),
      Object.entries(statement.breakdown ?? {}).map(([key, breakdown]) => valuesOf(key, breakdown))));
}

/** For a changed statement that the table does not list, such as one that is gone. */
const briefDetails = (change) =>
  el("div", { class: "details" },
    el("dl", {}, identityFacts(change, false), fact("Logged at", change.source && el("code", {}, change.source))),
    el("div", { class: "parts" }, codeParts(change)));

const identityFacts = (statement, hasLink) => [
  fact("Id", [el("code", {}, statement.id),
    hasLink && [" · ", el("a", { class: "permalink", href: statementAddress(statement.id) }, "Link to this statement")]]),
  fact("Logger", statement.logger),
  fact("Exception", statement.exception),
  fact("Type", statement.type),
  fact("Template", ORIGINS[statement.origin]),
];

/** Takes a statement, or the data of the whole page. */
const destinationsOf = ({ destinations }) => destinations.length > 0 &&
  destinations.map(({ name, bytes, measured }) => `${name} ${size(bytes)} (${measured ? "measured" : "estimated"})`).join(", ");

function figureFacts(statement, data) {
  const bounded = (key, format) => {
    const error = statement.errors?.[key] ?? 0;
    return format(statement[key]) + (error > 0 ? ` to ${format(statement[key] + error)}` : "");
  };
  const share = (key) => ` (${percent(statement[key], data[key])})`;
  const limit = [
    statement.limited && "limited now",
    heldBack(statement) + (statement.bytesSaved > 0 ? `, about ${size(statement.bytesSaved)} saved` : ""),
  ];
  return [
    fact("Events", bounded("events", whole) + share("events")),
    fact("Bytes", (data.bytesCaution ? `about ${whole(statement.bytes)}` : bounded("bytes", whole)) + share("bytes")),
    fact("Stack traces", statement.traceBytes > 0 && `${size(statement.traceBytes)}, ${percent(statement.traceBytes, statement.bytes)} of its bytes`),
    fact("Goes to", destinationsOf(statement)),
    fact("Weight", bounded("weight", whole) + share("weight")),
    fact("Monthly cost", "monthlyCost" in statement && `about ${bounded("monthlyCost", money)}${share("monthlyCost")}`),
    fact("Cost", "cost" in statement && `about ${bounded("cost", money)}${share("cost")}`),
    Object.keys(statement.distinct ?? {}).map((name) => fact(capitalized(name), distinctWithError(statement, name))),
    fact("Limit", limit.filter(Boolean).join(": ") || null),
    adviceFacts(statement),
  ];
}

/** Says what limits have kept out of the log. Takes a statement, or the data of the whole page. */
const heldBack = ({ suppressed, tracesOmitted }) => [
  suppressed > 0 && `${plural(suppressed, "event")} suppressed`,
  tracesOmitted > 0 && `${plural(tracesOmitted, "stack trace")} omitted`,
].filter(Boolean).join(" and ");

const historyFacts = (statement, data) => [
  fact("First seen", data.seconds && statement.firstSeen &&
    fullMoment(statement.firstSeen) + (statement.new ? "" : "; the baseline may have seen it earlier")),
  fact("Surge", statement.surge?.onset && `from ${fullMoment(statement.surge.onset)}: ${surgeText(statement.surge, data)}`),
  fact("Most from", statement.leader && `${statement.leader}, ${percent(statement.leaderEvents, statement.events)} of events`),
];

function distinctWithError(statement, name) {
  const error = statement.distinctError?.[name]?.standardError;
  return distinct(statement, name) + (error > 0 ? ` (standard error ${percent(error, 1)})` : "");
}

/** Where the statement is, where its exceptions came from, and what its messages look like. */
function codeParts({ sources = [], causes = [], variants = [] }) {
  const causeEvents = sum(causes.map((it) => it.events));
  const shareRow = (text, share) => valueRow(el("code", {}, text), share, 1, percent(share, 1));
  return [
    valueList("sources", "Logged at", sources, (it) => shareRow(it.at, it.share)),
    valueList("causes", "Causes of its exception", causes,
      (it) => valueRow(el("code", {}, causeText(it)), it.events, causeEvents, whole(it.events))),
    valueList("variants", "Forms of its message", variants, (it) => shareRow(it.template, it.share)),
  ];
}

const causeText = (cause) => cause.exception + (cause.at ? ` at ${cause.at}` : "") + (cause.under ? `, under ${cause.under}` : "");

function valuesOf(key, { events, values, atLeast }) {
  const rest = events - sum(values.map((it) => it.events));
  const mayBeListed = Math.min(rest, sum(values.map((it) => it.error)));
  const others = { value: el("i", {}, "All other values"), events: rest - mayBeListed, error: mayBeListed };
  return valueList("breakdown", `Events by ${key}${atLeast ? ", of those examined" : ""}`,
    rest > 0 ? [...values, others] : values,
    (it) => valueRow(it.value, it.events, events, whole(it.events) + (it.error > 0 ? ` to ${whole(it.events + it.error)}` : "")));
}

const valueRow = (name, part, total, figure) =>
  el("li", {}, el("span", {}, name), meter(part, total), el("span", { class: "number" }, figure));

function valueList(name, title, items, render) {
  const list = el("ul", { class: "values" });
  return items.length > 0 && el("div", { class: name }, el("h3", {}, title), list, showSome(list, items, render, 12));
}
