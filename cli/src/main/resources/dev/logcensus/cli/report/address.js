// What the reader has chosen lives in the address, after the #. So an address can be sent to
// someone else, and reload, Back and Forward show what they should.

/** The choices in the address. One that was not made reads as "". */
function choices() {
  const params = new URLSearchParams(location.hash.slice(1));
  const names = ["statement", "search", "level", "type", "package", "measure", "sort", "order"];
  return Object.fromEntries(names.map((name) => [name, params.get(name) ?? ""]));
}

const addressOf = (chosen) => `#${new URLSearchParams(Object.entries(chosen).filter(([, value]) => value))}`;

/** The address of one statement, opened, whatever else the sender had chosen. */
const statementAddress = (id) => addressOf({ statement: id });

/** Changes some choices and redraws. With `replace`, Back skips the state before the change. */
function choose(change, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf({ ...choices(), ...change }));
  dispatchEvent(new Event("choice"));
}

/** A link that filters the statements by one thing, and keeps the measure. */
const filterLink = (filter, text) =>
  el("a", { href: addressOf({ measure: choices().measure, ...filter }), click: () => scrollToPart("statements") }, text);

/** The keyboard goes along. That waits until a link has been followed, which moves the focus too. */
function scrollToPart(id) {
  const part = byId(id);
  part.tabIndex = -1;
  part.scrollIntoView();
  setTimeout(() => part.focus({ preventScroll: true }));
}
