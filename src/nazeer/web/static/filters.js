// The filters of a search. Each choice says how many judgments it would leave.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { field } from "./forms.js";
import { capital, count, figure } from "./wording.js";

const DAY = { placeholder: "Year or d-m-yyyy" };
/** A filter with `attributes` is typed. The others are chosen, and `worded` names each choice. */
const FILTERS = {
  after: { label: "Decided from", attributes: DAY },
  before: { label: "Decided before", attributes: DAY },
  court: { label: "Court", worded: String },
  bench: { label: "Bench", worded: (size) => `${size} or more judges` },
  outcome: { label: "Outcome", worded: capital },
  judge: { label: "Judge", attributes: { list: "judges" } },
  provision: { label: "Citing the provision", attributes: { placeholder: "498A IPC" } },
};

/** `cleared` is called when the one press that clears them all has done so. */
export function filterFields(given = {}, summary = "Filters", cleared = () => {}) {
  const fields = Object.keys(FILTERS).map((name) => filterField(name, String(given[name] ?? "")));
  const active = () => fields.filter(({ control }) => control.value.trim());
  const values = () => Object.fromEntries(active().map(valueOf));
  const [chosen, passing] = [h("span"), h("p.meta", { role: "status" })];
  const describe = () => {
    fill(chosen, active().map(chip));
    clear.hidden = !active().length;
  };
  let latest;
  const recount = async () => {
    const asked = (latest = post("counts", values()).catch(() => null)); // a search will say why
    const counts = await asked;
    if (asked !== latest) return;
    fill(passing, counts && `${count(counts.total, "judgment")} to search.`);
    if (counts) for (const each of fields) each.offer(counts[each.name]);
  };
  const onclick = () => {
    for (const { control } of fields) control.value = "";
    panel.dispatchEvent(new Event("input", { bubbles: true }));
    panel.firstChild.focus();
    if (panel.open) recount();
    cleared();
  };
  const clear = h("button.link.clear", { onclick }, "Clear the filters");
  const panel = h(
    "details.filters",
    { oninput: describe, onchange: recount, ontoggle: () => panel.open && recount() },
    h("summary", {}, summary, chosen),
    h(
      "div.fields",
      {},
      fields.map((each) => each.node),
    ),
    passing,
  );
  describe();
  return { node: [panel, clear], values };
}

function filterField(name, value) {
  const { label, attributes, worded } = FILTERS[name];
  if (attributes) {
    const offer = (counts) => counts && suggestJudges(counts);
    return { name, offer, ...field(label, "input", attributes, value) };
  }
  const { control, node } = field(label, "select");
  const offer = (counts) => {
    const now = control.value || (control.length ? "" : value);
    // What is chosen stays on offer, even if nothing has it.
    const choices = [...new Set([...Object.keys(counts ?? {}), value, now])].filter(Boolean);
    const option = (each) => {
      const size = counts && ` (${figure(counts[each] ?? 0)})`;
      return h("option", { value: each, selected: each === value }, worded(each), size);
    };
    fill(control, h("option", { value: "" }, "Any"), choices.map(option)).value = now;
  };
  offer(null);
  return { name, offer, control, node };
}

function valueOf({ name, control }) {
  const value = control.value.trim();
  return [name, name === "bench" ? Number(value) : value];
}

function chip({ name, control }) {
  const { label, worded = (typed) => `${label} ${typed}` } = FILTERS[name];
  return [" ", h("span.tag", {}, worded(control.value.trim()))];
}

const suggestJudges = (counts) =>
  fill(
    document.getElementById("judges"),
    Object.entries(counts).map(([value, size]) =>
      h("option", { value, label: `${value} (${figure(size)})` }),
    ),
  );
