// The diff of two inputs.

const KINDS = {
  new: ["New", "the older input provably never saw these"],
  up: ["Up", ""],
  down: ["Down", ""],
  gone: ["Gone", "the newer input provably never saw these"],
  unsure: ["Cannot tell", "the older input may have shed these, or seen them in another form"],
};

function showChanges({ diff }) {
  if (!diff) return;
  const side = (name, it) =>
    el("p", { class: "muted" }, `${name}: ${period(it)} · ${plural(it.events, "event")} · ${plural(it.instances, "instance")}`);
  const kinds = Object.keys(KINDS).filter((kind) => diff.counts[kind] > 0);
  byId("changes").hidden = false;
  fill(
    byId("changes"),
    el("h2", {}, "Changes ", el("small", {}, "in events a minute, for each instance")),
    side("Before", diff.before),
    side("After", diff.after),
    kinds.map((kind) => changesOfKind(diff, kind)),
    el("p", { class: "muted closing" },
      `No change in ${plural(diff.counts.unchanged, kinds.length > 0 ? "other statement" : "statement")}.`,
      diff.before.saturated && " The older input saw too many statements to prove every new one new."),
  );
}

function changesOfKind(diff, kind) {
  const [title, note] = KINDS[kind];
  const count = diff.counts[kind];
  const body = el("tbody");
  const more = showSome(body, diff[kind], (change) => changeRow(diff, kind, change), 5);
  const heading = el("th", { scope: "col", colspan: 2 },
    el("span", { class: `tag ${kind}` }, `${title}: ${whole(count)}`), ` ${note}`,
    count > diff[kind].length && ` (the first ${whole(diff[kind].length)} are listed)`);
  const columns = ["Before", "After", "Change"].map((name) => el("th", { scope: "col", class: "number" }, name));
  return [
    el("div", { class: "scroll" }, el("table", { id: `changes-${kind}` }, el("thead", {}, el("tr", {}, heading, columns)), body)),
    more,
  ];
}

function changeRow(diff, kind, change) {
  const [before, after] = ["before", "after"].map((side) => {
    const { perMinute, error } = change[side];
    const ofOneEvent = 60 / diff[side].seconds;
    const most = perMinute + error * ofOneEvent;
    return { least: perMinute, most, divisor: Math.max(most, ofOneEvent) };
  });
  const range = ({ least, most }) => [...new Set([brief(least), brief(most)])].join("–");
  // The smallest change that the bounds allow.
  const factor = kind === "up" ? `× ${brief(after.least / before.divisor)}`
    : kind === "down" ? `÷ ${brief(before.least / after.divisor)}` : "";
  return el("tr", {},
    el("td", { class: "level" }, levelTag(change.level)),
    el("td", { class: "statement" }, el("code", {}, change.template), sourceOf(change),
      change.cause && el("div", { class: "source" }, `Cause: ${change.cause.exception} at ${change.cause.at ?? "an unknown place"}`)),
    [range(before), range(after), factor].map((text) => el("td", { class: "number" }, text)));
}
