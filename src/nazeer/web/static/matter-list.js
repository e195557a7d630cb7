// Naming, opening, renaming and deleting matters.

import { announce, h } from "./dom.js";
import { attempt, errorLine, field, form, submit } from "./forms.js";
import { manage, matter, openMatter, reload } from "./matter.js";
import { saveAll } from "./saved-field.js";
import { searchesMade } from "./shortlist.js";
import { count } from "./wording.js";

const OFF =
  "Matters are off, as the server is not told who you are. The shortlist lasts until Nazeer stops.";
const UNNAMED =
  "This shortlist lasts until Nazeer stops, and its facts only while this tab is open. " +
  "Name it to keep both, with your searches and notes.";
const NAMED = "Its facts, your searches, the shortlist and your notes are saved as you work.";

/** `facts()` gives those on view, which go into a matter made from the unnamed shortlist. */
export function mattersPanel({ enabled, matters }, facts) {
  if (!enabled) return h("p.meta", {}, OFF);
  const error = errorLine();
  const node = h("section.matters", { "aria-label": "Matters" });
  const button = (label, action, attributes) =>
    h("button", { onclick: attempt(node, error, action), ...attributes }, label);
  const turnTo = (id) => () => saveAll().then(() => openMatter(id));
  const line = ({ id, name, authorities, error: fault }) => {
    const size = h("span.meta", {}, ` ${count(authorities, "authority", "authorities")}`);
    const drop = async () => (await erase(id, "this matter")) && item.remove();
    const item = name
      ? h("li", {}, button(name, turnTo(id), { class: "link" }), size)
      : h("li", {}, `${fault} `, button("Delete it", drop));
    return item;
  };
  const others = matters.filter(({ id }) => id !== matter.id);
  const lines = others.map(line);
  const own = matter.id && [
    button("Close the matter", turnTo(null)),
    button("Delete the matter", () => erase(matter.id, `“${matter.name}”`)),
    h("details", {}, h("summary", {}, "Rename"), renameForm()),
  ];
  node.append(
    h("p.meta", {}, matter.id ? NAMED : UNNAMED),
    own ? h("div.controls", {}, own) : nameForm(facts),
    error,
  );
  const open = !matter.id && !matter.items.length;
  const summary = h("summary", {}, `${matter.id ? "Other" : "Your"} matters (${others.length})`);
  if (others.length) node.append(h("details", { open }, summary, h("ul.lines", {}, lines)));
  return node;
}

function nameForm(facts) {
  const name = field("Name of a new matter", "input", { required: true, maxlength: 200 });
  const create = async () => {
    await saveAll();
    const changes = searchesMade().map((search) => ({ do: "keep", search }));
    changes.push({ do: "facts", text: facts() });
    const made = await manage("new", { name: name.control.value, changes, take_shortlist: true });
    await openMatter(made.id);
    announce("The matter has been saved.");
  };
  return form(create, h("div.naming", {}, name.node, submit("Keep as a matter")));
}

function renameForm() {
  const name = field("New name", "input", { required: true, maxlength: 200 }, matter.name);
  const rename = async () => {
    await manage("rename", { id: matter.id, name: name.control.value });
    await reload();
    announce("Renamed.");
  };
  return form(rename, h("div.naming", {}, name.node, submit("Save the name")));
}

/** Says whether it was erased. */
async function erase(id, name) {
  if (!confirm(`Erase ${name}, with its facts, searches and notes? This cannot be undone.`))
    return false;
  await manage("delete", { id });
  await reload();
  announce("The matter has been erased.");
  return true;
}
