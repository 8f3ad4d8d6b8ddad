// The table of statements. Only the rows on show are in the document.

const FIRST_ROWS = 15;
const table = { data: null, measure: "", sort: "", descending: true, rows: FIRST_ROWS, open: new Set() };

function setUpStatements(data) {
  table.data = data;
  const newIds = new Set(data.diff?.new.map((change) => change.id));
  for (const it of data.statements) {
    it.isNew = newIds.has(it.id);
    it.searchText = [it.template, it.logger, it.exception, it.id].join("\n").toLowerCase();
  }
  const types = [...new Set(data.statements.map((it) => it.type))].sort();
  byId("type").append(...types.map((type) => el("option", { value: type }, type)));
  for (const id of ["search", "level", "type"]) {
    byId(id).addEventListener("input", () => drawStatements({ rows: FIRST_ROWS }));
  }
  byId("more").addEventListener("click", () => drawStatements({ rows: 4 * table.rows }));
}

function filterStatements({ search = "", type = "" }) {
  byId("search").value = search;
  byId("level").value = "TRACE";
  byId("type").value = type;
  drawStatements({ rows: FIRST_ROWS });
}

function revealStatement(id) {
  table.open.add(id);
  filterStatements({ search: id });
}

/** Each has a cell; one with a value sorts, and one with a total also fills the closing lines. */
function statementColumns({ data, measure }) {
  const figure = (key, title, format) => ({
    key, title, class: key === measure || key === "monthlyCost" ? "number" : "number wide", total: true,
    value: (it) => it[key],
    cell: (it) => [format(it[key]), it.errors?.[key] > 0 && el("small", {}, `+${format(it.errors[key])}`)],
  });
  return [
    { key: "level", title: "Level", class: "level", value: (it) => LEVELS.indexOf(it.level), cell: (it) => levelTag(it.level) },
    { key: "template", title: "Statement", class: "statement", value: (it) => it.searchText, cell: statementCell },
    data.timeline && { title: "Trend", class: "wide", cell: trend },
    { title: `Share of ${measure}`, class: "number share wide", total: true,
      cell: (it) => [percent(it[measure], data[measure]), it.level && meter(it[measure], data[measure], it.level)] },
    figure("events", "Events", whole),
    figure("bytes", "Bytes", size),
    figure("weight", "Weight", whole),
    ...Object.keys(data.distinct ?? {}).map((name) => ({
      key: `distinct-${name}`, title: capitalized(name), class: "number wide",
      value: (it) => it.distinct?.[name] ?? -1, cell: (it) => distinct(it, name),
    })),
    "monthlyCost" in data && figure("monthlyCost", "Cost a month", money),
  ].filter(Boolean);
}

function statementCell(it) {
  function toggle() {
    if (!table.open.delete(it.id)) table.open.add(it.id);
    drawStatements();
  }
  return [
    el("button", { type: "button", id: `open-${it.id}`, "aria-expanded": table.open.has(it.id), click: toggle },
      el("code", {}, it.template || "(empty)"),
      it.isNew && el("span", { class: "tag new" }, "new"),
      it.surge?.onset && el("span", { class: "tag up" }, "surge")),
    sourceOf(it),
  ];
}

function matchingStatements(columns) {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const least = LEVELS.indexOf(byId("level").value);
  const type = byId("type").value;
  const matching = table.data.statements.filter((it) =>
    LEVELS.indexOf(it.level) >= least && (!type || it.type === type) && words.every((word) => it.searchText.includes(word)));
  const value = columns.find((column) => column.key === table.sort)?.value;
  const sign = table.descending ? -1 : 1;
  return value ? matching.sort((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b)))) : matching;
}

function drawStatements(change = {}) {
  Object.assign(table, change);
  const { data } = table;
  const focused = document.activeElement?.id;
  const columns = statementColumns(table);
  const matching = matchingStatements(columns);
  const shown = matching.slice(0, table.rows);
  const part = (tag) => byId("statements").querySelector(tag);
  fill(part("thead"), el("tr", {}, columns.map(columnHeading)));
  fill(part("tbody"), shown.map((it) => [
    el("tr", { class: "row" }, columns.map((column) => el("td", { class: column.class }, column.cell(it)))),
    table.open.has(it.id) && el("tr", {}, el("td", { colspan: columns.length }, details(it, data))),
  ]));
  fill(part("tfoot"), closingLines(matching, columns));
  const isFiltered = matching.length < data.statements.length;
  byId("matches").textContent = `${whole(shown.length)} of ${whole(matching.length)}${isFiltered ? " that match" : ""}`;
  byId("more").hidden = shown.length === matching.length;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function columnHeading({ key, title, value, class: name }) {
  const isSorted = key === table.sort;
  const sort = () => drawStatements({ sort: key, descending: isSorted ? !table.descending : key !== "template" });
  return el("th", { scope: "col", class: name, "aria-sort": isSorted ? (table.descending ? "descending" : "ascending") : null },
    value ? el("button", { type: "button", id: `sort-${key}`, click: sort }, title) : title);
}

/** The lines that make the rows on show add up to the total. */
function closingLines(matching, columns) {
  const { data } = table;
  const added = (rows) =>
    Object.fromEntries(["events", "bytes", "weight", "monthlyCost"].map((key) => [key, sum(rows.map((it) => it[key]))]));
  const line = (id, name, figures) =>
    el("tr", { id }, el("th", { scope: "row", colspan: 2 }, name),
      columns.slice(2).map((column) => el("td", { class: column.class }, column.total && column.cell(figures))));
  const further = matching.slice(table.rows);
  const matched = new Set(matching);
  const hidden = data.statements.filter((it) => !matched.has(it));
  return [
    further.length > 0 && line("further", plural(further.length, "further statement"), added(further)),
    hidden.length > 0 && line("hidden", `${whole(hidden.length)} hidden by the filter`, added(hidden)),
    line("other", "Other: in no listed statement", data.other),
    line("shed", "Shed under overload", data.shedFigures),
    line("total", "Total", data),
  ];
}
