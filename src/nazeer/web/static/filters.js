// The filters of a search, with the collection's courts and judges suggested.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { field } from "./forms.js";

const FILTERS = {
  after: ["Decided from", { placeholder: "dd-mm-yyyy, or a year" }],
  before: ["Decided before", { placeholder: "dd-mm-yyyy, or a year" }],
  court: ["Court", { list: "courts" }],
  judge: ["Judge", { list: "judges" }],
  provision: ["Citing the provision", { placeholder: "498A IPC" }],
};

export function filterFields(given = {}, summary = "Filters") {
  const fields = Object.entries(FILTERS).map(([name, [label, attributes]]) => ({
    name,
    ...field(label, "input", attributes, given[name] ?? ""),
  }));
  const typed = () => fields.filter(({ control }) => control.value.trim());
  const active = h("span.badge");
  const recount = () => (active.hidden = !fill(active, String(typed().length || "")).firstChild);
  const node = h(
    "details.filters",
    { open: typed().length > 0, oninput: recount },
    h("summary", {}, summary, active),
    h(
      "div.fields",
      {},
      fields.map((each) => each.node),
    ),
  );
  node.addEventListener("focusin", suggest, { once: true });
  recount();
  return { node, values: () => Object.fromEntries(typed().map(valueOf)) };
}

const valueOf = ({ name, control }) => [name, control.value.trim()];

async function suggest() {
  const names = await get("names").catch(() => ({})); // the fields work without suggestions
  for (const [list, values] of Object.entries(names)) {
    fill(
      document.getElementById(list),
      values.map((value) => h("option", { value })),
    );
  }
}
