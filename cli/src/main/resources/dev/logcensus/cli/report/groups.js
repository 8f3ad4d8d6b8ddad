// The breakdowns by package, type and instance.

function showGroups(data, measure) {
  const card = (id, title, groups, filter) => {
    const row = (group) =>
      el("tr", {},
        el("td", { class: "name" },
          filter ? filterLink({ [filter]: group.name }, group.name) : group.name,
          meter(group[measure], data[measure])),
        figures(group).map((text) => el("td", { class: "number" }, text)));
    const body = el("tbody");
    const more = showSome(body, [...groups].sort((a, b) => b[measure] - a[measure]), row, 8);
    const titles = ["Share", capitalized(measure), ...(costKey(data) ? ["Cost"] : [])];
    const heading = el("tr", {}, el("th", { scope: "col" }, el("h2", {}, title)),
      titles.map((name) => el("th", { scope: "col", class: "number" }, name)));
    return groups.length > 0 && el("section", { id, class: "card" }, el("table", {}, el("thead", {}, heading), body), more);
  };
  const figures = (group) => [
    percent(group[measure], data[measure]),
    amount(measure, group[measure]),
    ...(costKey(data) ? [money(group[costKey(data)])] : []),
  ];
  fill(
    byId("groups"),
    card("packages", "By package", data.byPackage, "package"),
    card("types", "By type", data.byType, "type"),
    data.byInstance.length > 1 && card("instances", "By instance", data.byInstance),
  );
}
