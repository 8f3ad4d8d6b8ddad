// The limits that would cut the bill, for the whole page and for one statement.

const toPaste = (lines) => el("pre", { class: "paste" }, lines.join("\n"));

function showAdvice({ advice }) {
  if (advice.statements.length === 0) return;
  const named = (id) => table.byId.has(id) ? mention(table.byId.get(id)) : `Statement ${id.slice(0, 8)}, not in the table`;
  byId("advice").hidden = false;
  fill(byId("advice"), [
    el("h2", {}, "To cut the bill and keep every warning and error"),
    el("ul", {}, advice.statements.map((it) => el("li", {}, named(it.id), `: ${it.madeOf}. ${capitalized(it.remedy)}.`))),
    advice.summary && el("p", {}, el("strong", {}, advice.summary)),
    advice.notes.map((note) => el("p", {}, note)),
    advice.rules.length > 0 && [
      el("h3", {}, "Now, in a running JVM"), toPaste(advice.commands),
      el("h3", {}, "For good, in the rules file"), toPaste(advice.rules),
    ],
  ]);
}

const adviceFacts = ({ advice }) => advice && [
  fact("Made of", advice.madeOf),
  fact("To cut it", [
    advice.remedy,
    advice.remedies.length > 0 && toPaste([advice.remedies[0].command, `limits: [${advice.remedies[0].rule}]`]),
  ]),
];
