// The table of statements. Only the rows on show are in the document.

const FIRST_ROWS = 15;
const FILTERS = ["search", "level", "type", "package"];
const table = { data: null, byId: new Map(), chosen: {}, rows: FIRST_ROWS };

function setUpStatements(data) {
  table.data = data;
  const newIds = new Set(data.diff?.new.map((change) => change.id));
  for (const it of data.statements) {
    table.byId.set(it.id, it);
    it.isNew = newIds.has(it.id);
    const places = [...it.sources.map((source) => source.at), ...it.causes.map(causeText)];
    it.searchText = [it.template, it.logger, it.exception, it.id, ...places].join("\n").toLowerCase();
  }
  for (const [id, groups] of [["type", data.byType], ["package", data.byPackage]]) {
    byId(id).append(...groups.map((group) => group.name).sort().map((name) => el("option", { value: name }, name)));
  }
  for (const id of FILTERS) {
    // Back undoes a search as a whole, not key by key.
    byId(id).addEventListener("input", ({ target }) =>
      choose({ [id]: target.value, statement: "" }, { replace: id === "search" && table.chosen.search !== "" }));
  }
  byId("more").addEventListener("click", () => {
    const firstAdded = table.rows;
    table.rows *= 4;
    drawStatements();
    focusItem(byId("statements").querySelectorAll(".row")[firstAdded]);
  });
}

function showStatements(chosen) {
  if (FILTERS.some((id) => chosen[id] !== table.chosen[id])) table.rows = FIRST_ROWS;
  table.chosen = chosen;
  for (const id of FILTERS) {
    if (byId(id).value !== chosen[id]) byId(id).value = chosen[id];
  }
  drawStatements();
}

/** The address may give just the start of an id, as the command line prints it. */
function openStatement() {
  const start = table.chosen.statement.toLowerCase();
  return start ? table.data.statements.find((it) => it.id.startsWith(start)) : undefined;
}

function goToOpenStatement() {
  if (!table.chosen.statement) return;
  const target = byId(`open-${openStatement()?.id}`) ?? byId("unknown");
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}

/** Each has a cell; one with a value sorts, and one with a total also fills the closing lines. */
function statementColumns({ data, chosen: { measure, sort } }) {
  const cost = costKey(data);
  const shared = sort === cost || MEASURES.includes(sort) ? sort : measure;
  const figure = (key, title, format) => ({
    key, title, class: key === measure || key === shared || key === cost ? "number" : "number wide", total: true,
    value: (it) => it[key],
    cell: (it) => [format(it[key]), it.errors?.[key] > 0 && el("small", {}, `+${format(it.errors[key])}`)],
  });
  return [
    { key: "level", title: "Level", class: "level", value: (it) => LEVELS.indexOf(it.level), cell: (it) => levelTag(it.level) },
    { key: "template", title: "Statement", class: "statement", value: (it) => it.searchText, cell: statementCell },
    data.timeline && { title: "Trend", class: "wide", cell: trend },
    { title: `Share of ${shared === cost ? "cost" : shared}`, class: "number share", total: true,
      cell: (it) => [percent(it[shared], data[shared]), it.level && meter(it[shared], data[shared], it.level)] },
    cost && figure(cost, cost === "cost" ? "Cost" : "Cost a month", money),
    figure("events", "Events", whole),
    figure("bytes", "Bytes", size),
    figure("weight", "Weight", whole),
    ...Object.keys(data.distinct ?? {}).map((name) => ({
      key: `distinct-${name}`, title: capitalized(name), class: "number wide",
      value: (it) => it.distinct?.[name] ?? -1, cell: (it) => distinct(it, name),
    })),
    data.suppressed > 0 && {
      key: "suppressed", title: "Suppressed", class: "number wide",
      value: (it) => it.suppressed, cell: (it) => it.suppressed > 0 && whole(it.suppressed),
    },
    data.tracesOmitted > 0 && {
      key: "tracesOmitted", title: "Traces omitted", class: "number wide",
      value: (it) => it.tracesOmitted, cell: (it) => it.tracesOmitted > 0 && whole(it.tracesOmitted),
    },
  ].filter(Boolean);
}

function statementCell(it) {
  const isOpen = it === table.open;
  function toggle() {
    // The row stays under the pointer, although another may close above it.
    const top = () => byId(`open-${it.id}`)?.getBoundingClientRect().top;
    const before = top();
    choose({ statement: isOpen ? "" : it.id });
    scrollBy(0, (top() ?? before) - before);
  }
  return [
    el("button", { type: "button", id: `open-${it.id}`, "aria-expanded": isOpen, click: toggle },
      el("code", {}, it.template || "(empty)"),
      hiddenTag(it),
      it.isNew && el("span", { class: "tag new" }, "new"),
      (it.limited || heldBack(it) !== "") && el("span", { class: "tag down" }, "limited"),
      it.surge?.onset && el("span", { class: "tag up" }, "surge")),
    sourceOf(it),
  ];
}

function matchingStatements(columns) {
  const { chosen } = table;
  const words = chosen.search.toLowerCase().split(/\s+/);
  const least = LEVELS.indexOf(chosen.level);
  const matching = table.data.statements.filter((it) =>
    LEVELS.indexOf(it.level) >= least
    && ["type", "package"].every((name) => !chosen[name] || it[name] === chosen[name])
    && words.every((word) => it.searchText.includes(word)));
  const value = columns.find((column) => column.key === chosen.sort)?.value;
  const sign = chosen.order === "ascending" ? 1 : -1;
  return value ? matching.sort((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b)))) : matching;
}

function drawStatements() {
  table.open = openStatement();
  const { data } = table;
  const focused = document.activeElement?.id;
  const columns = statementColumns(table);
  const matching = matchingStatements(columns);
  const shown = matching.filter((it, index) => index < table.rows || it === table.open);
  const part = (tag) => byId("statements").querySelector(tag);
  fill(part("thead"), el("tr", {}, columns.map(columnHeading)));
  fill(part("tbody"), shown.map((it) => [
    el("tr", { class: "row" }, columns.map((column) => cellOf(column, column.cell(it)))),
    it === table.open && el("tr", {}, el("td", { colspan: columns.length }, details(it, data))),
  ]));
  fill(part("tfoot"), closingLines(matching, shown, columns));
  const isFiltered = matching.length < data.statements.length;
  byId("matches").textContent = `${whole(shown.length)} of ${whole(matching.length)}${isFiltered ? " that match" : ""}`;
  showUnlisted();
  byId("more").hidden = shown.length === matching.length;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/** A link or a search may be for a statement that only the older input had. */
function showUnlisted() {
  const { statement, search } = table.chosen;
  const isMissing = statement !== "" && table.open === undefined;
  const words = search.toLowerCase().split(/\s+/);
  const fits = (it) => isMissing ? it.id.startsWith(statement.toLowerCase())
    : search.trim() !== "" && words.every((word) => [it.template, it.logger, it.exception, it.id].join("\n").toLowerCase().includes(word));
  const gone = (table.data.diff?.gone ?? []).filter(fits).slice(0, FIRST_ROWS);
  byId("unknown").hidden = !isMissing && gone.length === 0;
  fill(byId("unknown"),
    gone.map((it) => [el("p", {}, el("code", {}, it.template), " is gone: only the older input logged it."), isMissing && briefDetails(it)]),
    gone.length === 0 && el("p", {}, `This report lists no statement with the id ${statement}.`));
}

/** A narrow screen has no room for columns, and puts the title beside each figure. */
const cellOf = (column, content) => el("td", { class: column.class, "data-title": column.title }, content);

function columnHeading({ key, title, value, class: name }) {
  const isSorted = key === table.chosen.sort;
  const isAscending = table.chosen.order === "ascending";
  const sort = () => choose({ sort: key, order: (isSorted ? !isAscending : key === "template") ? "ascending" : "" });
  return el("th", { scope: "col", class: name, "aria-sort": isSorted ? (isAscending ? "ascending" : "descending") : null },
    value ? el("button", { type: "button", id: `sort-${key}`, click: sort }, title) : title);
}

/** The lines that make the rows on show add up to the total. */
function closingLines(matching, shown, columns) {
  const { data } = table;
  const added = (rows) =>
    Object.fromEntries(["events", "bytes", "weight", costKey(data)].map((key) => [key, sum(rows.map((it) => it[key]))]));
  const line = (id, name, figures) =>
    el("tr", { id }, el("th", { scope: "row", colspan: 2 }, name),
      columns.slice(2).map((column) => cellOf(column, column.total && column.cell(figures))));
  const [onShow, matched] = [new Set(shown), new Set(matching)];
  const further = matching.filter((it) => !onShow.has(it));
  const hidden = data.statements.filter((it) => !matched.has(it));
  return [
    further.length > 0 && line("further", plural(further.length, "further statement"), added(further)),
    hidden.length > 0 && line("hidden", `${whole(hidden.length)} hidden by the filter`, added(hidden)),
    data.other.events > 0 && line("other", "Other: in no listed statement", data.other),
    data.shed > 0 && line("shed", "Unidentified: came too fast", data.shedFigures),
    line("total", "Total", data),
  ];
}
