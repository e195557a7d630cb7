// One document in the library, and the ways to correct and remove it.

import { post } from "./api.js";
import { announce, h, joined, reveal } from "./dom.js";
import { attempt, errorLine, field, form, submit } from "./forms.js";
import { caseLink } from "./links.js";
import { collectionChanged } from "./navigation.js";
import { count, day, labelOf, titleOf } from "./wording.js";

const FIELDS = {
  cases: {
    title: "Parties",
    date: "Date (dd-mm-yyyy)",
    court: "Court",
    judges: "Judges, with ; between",
    citations: "Citations, with ; between",
    case_number: "Case number",
  },
  statutes: { title: "Heading", act: "Act", number: "Number" },
};

const nameOf = (listed) => (listed.number ? labelOf(listed) : titleOf(listed));

export function documentLine(listed, canChange) {
  const { id, kind, court, date, citations, copies } = listed;
  const [name, error] = [nameOf(listed), errorLine()];
  const facts =
    kind === "cases" ? [court, day(date), citations[0]] : [listed.number && listed.title];
  const show = (now) => {
    const line = documentLine(now, canChange);
    node.replaceWith(line);
    reveal(line, "nearest");
  };
  const onclick = () => {
    actions.replaceWith(editForm(listed, show));
    node.querySelector("input").focus();
  };
  const actions = h(
    "div.actions",
    {},
    h("button", { onclick, "aria-label": `Edit ${name}` }, "Edit"),
    removeButton(name, { ids: [id] }, error),
  );
  const others = copies.map((each) => caseLink({ id: each }, {}, each));
  const node = h(
    "li.document",
    { "data-id": id },
    h(
      "div",
      {},
      caseLink(listed, {}, name),
      h("p.meta", {}, [...facts, `id: ${id}`].filter(Boolean).join(" · ")),
      others.length && h("p.caution", {}, "Also stored as ", joined(others, ", ")),
    ),
    canChange && actions,
    error,
  );
  return node;
}

/** `asked` says what to remove, as the API takes it. */
export function removeButton(name, asked, error) {
  const remove = async () => {
    if (!confirm(`Remove ${name} from the collection? Your own files are not touched.`)) return;
    const { removed } = await post("remove", asked);
    announce(`Removed ${count(removed, "document")}.`);
    collectionChanged();
  };
  const button = h("button", { "aria-label": `Remove ${name}` }, "Remove");
  button.addEventListener("click", attempt(button, error, remove));
  return button;
}

/** `show` is given the document as it now is. */
function editForm(listed, show) {
  const { id } = listed;
  const written = (name) =>
    name === "date"
      ? listed.date?.split("-").reverse().join("-")
      : [listed[name]].flat().join("; ");
  const fields = Object.entries(FIELDS[listed.kind]).map(([name, label]) => ({
    name,
    label,
    ...field(label, "input", {}, written(name)),
  }));
  const valueOf = ({ name, label, control }) => {
    const typed = control.value.trim();
    if (!typed) throw new Error(`“${label}” can be corrected, but not left empty.`);
    return [name, Array.isArray(listed[name]) ? typed.split(/\s*;\s*/) : typed];
  };
  const save = async () => {
    const changed = fields.filter(({ control }) => control.value !== control.defaultValue);
    if (!changed.length) return show(listed);
    show(await post("edit", { id, ...Object.fromEntries(changed.map(valueOf)) }));
    announce("Saved.");
  };
  const error = errorLine();
  const reset = h("button", {}, "Reset");
  const forget = async () => {
    const asked = "Drop your corrections, and any details from a CSV, and read its header again?";
    if (confirm(asked)) show(await post("reset", { id }));
  };
  reset.addEventListener("click", attempt(reset, error, forget));
  return form(
    save,
    h(
      "div.fields",
      {},
      fields.map((each) => each.node),
    ),
    h(
      "div.controls",
      {},
      submit("Save"),
      h("button", { onclick: () => show(listed) }, "Cancel"),
      reset,
    ),
    error,
  );
}
