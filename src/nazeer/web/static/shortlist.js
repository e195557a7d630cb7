// The authorities chosen for the memo, and the buttons that choose them. All is in memory.

import { announce, h } from "./dom.js";
import { referenceOf } from "./links.js";
import { byStart } from "./spans.js";
import { labelOf, titleOf } from "./wording.js";

/** By key: `{key, name, judgment, passages}` or `{key, name, provision}`. */
export const items = new Map();

/** What the memo says of the search. It follows the search on view until something is chosen. */
export const matter = { title: "", text: "", filters: {}, saved: true };

export function searching(text, filters) {
  if (!items.size || !matter.text) Object.assign(matter, { text, filters });
}

export function caseItem(judgment, passages = []) {
  const inOrder = [...passages].sort(byStart);
  return {
    key: `id:${referenceOf(judgment)}`,
    name: titleOf(judgment),
    judgment,
    passages: inOrder,
  };
}

export function provisionItem(provision) {
  const name = labelOf({ ...provision, clause: null });
  return { key: provision.id ? `id:${provision.id}` : `name:${name}`, name, provision };
}

export function shortlistButton(item) {
  const toggle = () => {
    if (!items.delete(item.key)) items.set(item.key, item);
    changed(`${items.size} on the shortlist.`);
  };
  const attributes = {
    "data-item": item.key,
    "aria-label": `Shortlist ${item.name}`,
    "aria-pressed": String(items.has(item.key)),
    onclick: toggle,
  };
  return h("button.toggle", attributes, "Shortlist");
}

/** Quote a passage of a judgment, in place of any inside it; or stop quoting it. */
export function toggleQuotation(judgment, passage) {
  const item = items.get(caseItem(judgment).key) ?? caseItem(judgment);
  const quoted = isQuoted(judgment.id, passage);
  const others = item.passages.filter((p) => p.start < passage.start || p.end > passage.end);
  item.passages = quoted ? others : [...others, passage].sort(byStart);
  items.set(item.key, item);
  changed(quoted ? "No longer quoted in the memo." : "Quoted in the memo.");
}

export const isQuoted = (id, { start, end }) =>
  Boolean(items.get(`id:${id}`)?.passages?.some((p) => p.start === start && p.end === end));

/** The items in the memo's order: cases, then provisions. */
export const ordered = () => [...items.values()].sort((a, b) => !a.judgment - !b.judgment);

export function moveUp(key) {
  const order = ordered();
  const at = order.findIndex((item) => item.key === key);
  order.splice(at - 1, 0, ...order.splice(at, 1));
  items.clear();
  for (const item of order) items.set(item.key, item);
  changed("Moved up.");
}

export function changed(said) {
  matter.saved = false;
  announce(said);
  refresh();
}

/** Bring the view's buttons up to date, since a view is kept while others change the list. */
export function refresh() {
  for (const button of document.querySelectorAll("[data-item]")) {
    button.setAttribute("aria-pressed", items.has(button.dataset.item));
  }
  for (const button of document.querySelectorAll("[data-quotes]")) {
    const { quotes, start, end } = button.dataset;
    const pressed = String(isQuoted(quotes, { start: +start, end: +end }));
    if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
  }
  const badge = document.getElementById("listed");
  Object.assign(badge, { textContent: items.size, hidden: !items.size });
}
