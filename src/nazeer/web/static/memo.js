// The view of the shortlist, from which the memo is saved.

import { download } from "./api.js";
import { particulars } from "./cases.js";
import { announce, fill, h, reveal } from "./dom.js";
import { filterFields } from "./filters.js";
import { field, form, submit } from "./forms.js";
import { caseLink, provisionLink, referenceOf } from "./links.js";
import { passageOf } from "./passages.js";
import { changed, items, matter, moveUp, ordered, toggleQuotation } from "./shortlist.js";
import { warningsOf } from "./warnings.js";

const FORMATS = { docx: "Save as Word", md: "Save as Markdown", csv: "Save as CSV" };

export function shortlistView() {
  const node = h("div");
  const draw = (key) => {
    const all = ordered();
    const canRise = (at) => at && !all[at - 1].judgment === !all[at].judgment;
    const cards = all.map((item, at) => card(item, canRise(at), draw));
    const content = cards.length
      ? h("div.columns", {}, h("div", {}, h("ol.cards", {}, cards), clearButton(draw)), memoForm())
      : h("p", {}, "Nothing is here yet. Press Shortlist on a case or a provision.");
    fill(node, h("h1", {}, "Shortlist"), content);
    if (key) reveal(cards[all.findIndex((item) => item.key === key)] ?? node.firstChild, "nearest");
  };
  draw();
  return { title: "Shortlist", node, fresh: true };
}

function clearButton(draw) {
  const onclick = () => {
    if (!matter.saved && !confirm("The memo has not been saved. Clear the shortlist?")) return;
    items.clear();
    Object.assign(matter, { title: "", text: "", filters: {} });
    changed("Cleared.");
    draw(true);
  };
  return h("div.actions", {}, h("button", { onclick }, "Clear the shortlist"));
}

function card({ key, name, judgment, passages, provision }, canRise, draw) {
  const button = (label, change) => {
    const onclick = () => {
      change();
      draw(key);
    };
    return h("button", { onclick, "aria-label": `${label}: ${name}` }, label);
  };
  const remove = () => {
    items.delete(key);
    changed("Removed.");
  };
  const quoted = (passage) => {
    const node = passageOf(judgment.id, passage, passages);
    node.append(button("Leave out", () => toggleQuotation(judgment, passage)));
    return node;
  };
  return h(
    "li.card",
    {},
    h("h2", {}, judgment ? caseLink(judgment, { passages }) : provisionLink(provision, name)),
    provision?.heading && h("p.heading", {}, provision.heading),
    judgment && [
      particulars(judgment),
      warningsOf(judgment),
      passages.length
        ? passages.map(quoted)
        : h("p.meta", {}, "No passage is chosen, so the memo quotes those most like the facts."),
    ],
    h("div.actions", {}, button("Remove", remove), canRise && button("Move up", () => moveUp(key))),
  );
}

function memoForm() {
  const title = field("Title", "input", { placeholder: "Note of authorities" }, matter.title);
  const facts = field(
    "The facts, as the memo will state them",
    "textarea",
    { rows: 8 },
    matter.text,
  );
  const filters = filterFields(matter.filters, "Filters to record");
  const buttons = Object.entries(FORMATS).map(([value, label]) => submit(label, { value }));
  for (const other of buttons.slice(1)) other.classList.remove("primary");
  const node = form(
    ({ submitter }) => save(submitter?.value ?? "docx"),
    h("h2", {}, "Memo"),
    [title.node, facts.node, filters.node, h("div.controls", {}, buttons)],
    h(
      "p.meta",
      {},
      "To quote other words, open the case and select them, or press + by a paragraph.",
    ),
    h("p.meta", {}, "The shortlist lasts while this tab is open. Save the memo to keep it."),
  );
  node.addEventListener("input", () => {
    const [text, values] = [facts.control.value, filters.values()];
    Object.assign(matter, { title: title.control.value, text, filters: values });
  });
  return node;
}

async function save(format) {
  const all = ordered();
  const idOf = (item) => referenceOf(item.judgment ?? item.provision);
  const spans = (item) => [idOf(item), item.passages.map(({ start, end }) => [start, end])];
  const file = await download("memo", {
    format,
    ids: all.map(idOf).filter(Boolean),
    provisions: all.filter((item) => !idOf(item)).map((item) => item.name),
    passages: Object.fromEntries(all.filter((item) => item.passages?.length).map(spans)),
    situation: matter.text.trim() || null,
    title: matter.title.trim() || null,
    ...matter.filters,
  });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `memo.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  matter.saved = true;
  announce("The memo has been saved.");
}
