// The only way in which the page is built. A string child becomes a text node, never markup.

const byId = (id) => document.getElementById(id);

/** Replaces the children. Arrays are flattened; false, null and undefined are left out. */
function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A drawing that stretches to its box: one unit across for each step, and 100 high. */
const plot = (steps, ...shapes) =>
  svg("svg", { viewBox: `0 0 ${steps} 100`, preserveAspectRatio: "none", "aria-hidden": true }, shapes);

/** The area between two series of heights from 0 to 100. */
function band(level, lows, highs) {
  const top = highs.map((high, i) => `V${(100 - high).toFixed(1)}H${i + 1}`);
  const bottom = lows.map((low, i) => `V${(100 - low).toFixed(1)}H${i}`).reverse();
  return svg("path", { class: level, d: `M0 100${top.join("")}${bottom.join("")}Z` });
}

function meter(part, total, level = "") {
  const width = `${total > 0 ? (100 * part) / total : 0}%`;
  return el("span", { class: "meter" }, el("span", { class: level, style: { width } }));
}

const levelTag = (level) => el("span", { class: `tag ${level}` }, level);

/** Two rows may read alike because of it. */
const hiddenTag = (statement) => statement.hidesWords && el("span", { class: "tag unsure" }, "word hidden");

/** Where a statement is, for the line under its template: its id, logger, and file and line if known. */
const sourceOf = (statement) =>
  el("div", { class: "source" },
    el("code", { class: "id" }, statement.id.slice(0, 8)), ` · ${statement.logger}`,
    statement.source && el("span", { title: statement.source }, ` · ${statement.source.replace(/.*\((.*)\)$/, "$1")}`),
    statement.exception && el("span", { title: statement.exception }, ` · ${simpleName(statement.exception)}`));

/** Puts the keyboard on an item that "Show more" has added, since that button may be gone. */
function focusItem(item) {
  const control = item.querySelector("a, button");
  if (!control) item.tabIndex = -1;
  (control ?? item).focus();
}

/** Lists the first few items, and returns a button that lists more. */
function showSome(parent, items, render, few) {
  const button = el("button", { type: "button", class: "more", click: () => focusItem(show(5 * shown)[0]) });
  let shown = 0;
  function show(count) {
    const added = items.slice(shown, count).map(render);
    parent.append(...added);
    shown = count;
    button.hidden = count >= items.length;
    button.textContent = `Show more (${whole(items.length - count)} left)`;
    return added;
  }
  show(few);
  return button;
}
