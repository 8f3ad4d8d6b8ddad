// The diff of two inputs.

const KINDS = {
  new: ["New", "the older input never logged these"],
  newDetail: ["New cause or caller", "of statements that the older input had"],
  up: ["Up", ""],
  down: ["Down", ""],
  gone: ["Gone", "the newer input never logged these"],
  unsure: ["Cannot tell", "the older input may have missed these under overload, or seen them in another form"],
};

/** The data has an entry for each new cause or caller. The page has one for their statement. */
function separateNewDetails(diff) {
  const isDetail = (change) => change.cause || change.caller;
  const byStatement = new Map();
  for (const change of diff.new.filter(isDetail)) {
    const entry = byStatement.get(change.id) ?? { ...change, after: { ...change.after, events: 0 }, details: [] };
    entry.after.events = change.cause ? entry.after.events + change.after.events : change.after.events;
    entry.details.push(change);
    byStatement.set(change.id, entry);
    diff.counts.new--;
  }
  diff.new = diff.new.filter((change) => !isDetail(change));
  diff.newDetail = [...byStatement.values()];
  diff.counts.newDetail = byStatement.size;
}

function showChanges(data) {
  const { diff } = data;
  if (!diff) return;
  const side = (name, it) =>
    el("p", { class: "muted" }, `${name}: ${it.seconds ? period(it) : "no times"} · ${plural(it.events, "event")} · ${plural(it.instances, "instance")}`);
  const kinds = Object.keys(KINDS).filter((kind) => diff.counts[kind] > 0);
  byId("changes").hidden = false;
  fill(
    byId("changes"),
    el("h2", {}, "Changes ", el("small", {}, diff.by === "count" ? "in events for each run" : "in events a minute, for each instance")),
    side("Before", diff.before),
    side("After", diff.after),
    kinds.map((kind) => changesOfKind(data, kind)),
    el("p", { class: "muted closing" },
      `No change in ${plural(diff.counts.unchanged, kinds.length > 0 ? "other statement" : "statement")}.`,
      diff.before.saturated && " The older input saw too many statements to prove every new one new."),
  );
}

function changesOfKind(data, kind) {
  const { diff } = data;
  const [title, note] = KINDS[kind];
  const count = diff.counts[kind];
  const body = el("tbody");
  const more = showSome(body, diff[kind], (change) => changeRow(data, kind, change), 5);
  const heading = el("th", { scope: "col", colspan: 2 },
    el("span", { class: `tag ${kind}` }, `${title}: ${whole(count)}`), ` ${note}`,
    count > diff[kind].length && ` (the first ${whole(diff[kind].length)} are listed)`);
  const columns = ["Before", "After", "Change"].map((name) => el("th", { scope: "col", class: "number" }, name));
  return [
    el("div", { class: "scroll" }, el("table", { id: `changes-${kind}` }, el("thead", {}, el("tr", {}, heading, columns)), body)),
    more,
  ];
}

function changeRow(data, kind, change) {
  const { diff } = data;
  const [before, after] = ["before", "after"].map((side) => {
    const { events, error } = change[side];
    const ofOneEvent = diff.by === "count" ? 1 : 60 / diff[side].seconds;
    const most = (events + error) * ofOneEvent;
    return { least: events * ofOneEvent, most, divisor: Math.max(most, ofOneEvent) };
  });
  const range = ({ least, most }) => [...new Set([brief(least), brief(most)])].join("–");
  // The smallest change that the bounds allow.
  const hasGrown = change.rose.includes("bytes");
  const growth = change.rose.includes("events") ? `× ${brief(after.least / before.divisor)}`
    : `bytes × ${brief((after.least * change.after.bytesPerEvent) / (before.divisor * change.before.bytesPerEvent))}`;
  const factor = kind === "up" ? growth
    : kind === "down" ? `÷ ${brief(before.least / after.divisor)}` : "";
  function toggle({ currentTarget: button }) {
    const isOpen = button.ariaExpanded === "true";
    const listed = table.byId.get(change.id);
    button.ariaExpanded = !isOpen;
    if (isOpen) row.nextSibling.remove();
    else row.after(el("tr", {}, el("td", { colspan: 5 }, listed ? details(listed, data) : briefDetails(change))));
  }
  const row = el("tr", { class: "row" },
    el("td", { class: "level" }, levelTag(change.level)),
    el("td", { class: "statement" },
      el("button", { type: "button", "aria-expanded": false, click: toggle }, el("code", {}, change.template || "(empty)"), hiddenTag(change)),
      sourceOf(change),
      hasGrown && el("div", { class: "source" }, `An event has ${size(change.after.bytesPerEvent)}, and had ${size(change.before.bytesPerEvent)}`),
      (change.details ?? [change]).map(({ cause, caller }) =>
        (cause || caller) && el("div", { class: "source" }, cause ? `Cause: ${causeText(cause)}` : `Caller: ${caller}`))),
    [["Before", range(before)], ["After", range(after)], ["Change", factor]].map(([title, text]) =>
      el("td", { class: "number", "data-title": title }, text)));
  return row;
}
