// The buttons that choose authorities and passages, and the search that each choice came from.

import { announce, fill, h } from "./dom.js";
import { referenceOf } from "./links.js";
import { change, matter, undo } from "./matter.js";
import { toast, toastFailure } from "./toast.js";
import { labelOf, titleOf } from "./wording.js";

/** The search on view, or the one that led to the case on view: `{search, node}`. */
let latest;
/** For the unnamed shortlist, the facts that found each item. Only this tab knows them. */
const foundBy = new Map();

/** A view says which search its `node` has the results of. */
export function searchShown(search, node) {
  latest = { search, node };
}

/** A search has just been made. A matter keeps it, but only if its name is on view. */
export function keepSearch(search) {
  if (matter.name) change([{ do: "keep", search }]).catch(toastFailure);
}

/** Cases and provisions are read on the way from a search. Any other view ends it. */
export function viewShown(section) {
  if (!["document", "provision"].includes(section) && !latest?.node.isConnected) latest = null;
  refresh();
}

export const caseItem = (judgment, passages = []) => ({
  key: `id:${referenceOf(judgment)}`,
  name: titleOf(judgment),
  add: { id: referenceOf(judgment), passages: passages.length ? passages.map(excerptOf) : null },
});

export function provisionItem(provision) {
  const name = labelOf({ ...provision, clause: null });
  const { id } = provision;
  return {
    key: id ? `id:${id}` : `name:${name}`,
    name,
    add: { id: id ?? name, is_provision: !id },
  };
}

export function shortlistButton(item) {
  const toggle = () => {
    const listed = listedAs(item.key);
    if (listed) takeOut({ do: "remove", id: listed.id }, `Removed ${item.name}.`);
    else add(item, "Shortlisted.", true);
  };
  const attributes = {
    "data-item": item.key,
    "aria-label": `Shortlist ${item.name}`,
    "aria-pressed": String(Boolean(listedAs(item.key))),
    onclick: toggle,
  };
  return h("button.toggle", attributes, "Shortlist");
}

/** Quote a passage of a judgment, in place of any inside it; or stop quoting it. */
export function toggleQuotation(judgment, passage) {
  const quoted = quotationAt(referenceOf(judgment), passage);
  if (quoted) leaveOut(listedAs(caseItem(judgment).key), quoted);
  else add(caseItem(judgment, [passage]), "Quoted in the memo.");
}

/** For a later court's statement of what a case without text decided. */
export function quoteButton(authority, statement) {
  const attributes = {
    "data-quotes": referenceOf(authority),
    "data-by": statement.by,
    "data-start": statement.start,
    "data-end": statement.end,
    onclick: () => toggleQuotation(authority, statement),
  };
  return h("button.toggle", attributes, "Quote in the memo");
}

export const isQuoted = (id, span) => Boolean(quotationAt(id, span));

export const leaveOut = ({ id }, { chosen: { start, end } }) =>
  takeOut({ do: "unquote", id, start, end }, "No longer quoted in the memo.");

/** Make a change that loses something, and offer to undo it. */
export async function takeOut(asked, said) {
  try {
    const { undo: last } = await change([asked]);
    const onclick = () => undo(last.step).catch(toastFailure);
    toast(said, { action: last && h("button", { onclick }, "Undo") });
  } catch (error) {
    toastFailure(error);
  }
}

/** The searches by facts that this tab made, from which the unnamed shortlist came. */
export const searchesMade = () => [
  ...new Set(matter.items.map((item) => foundBy.get(keyOf(item))).filter(Boolean)),
];

/** The facts behind the shortlist. If any of it came from another search, they may be another's. */
export function factsSearched() {
  const searches = matter.items.filter((item) => item.origin).map((x) => foundBy.get(keyOf(x)));
  const texts = new Set(searches.map((each) => (each?.kind === "facts" ? each.text : "")));
  return texts.size === 1 ? [...texts][0] : "";
}

/** Bring the view's buttons up to date, since a view is kept while others change the list. */
export function refresh() {
  const listed = new Set(matter.items.map(keyOf));
  for (const button of document.querySelectorAll("[data-item]")) {
    button.setAttribute("aria-pressed", listed.has(button.dataset.item));
  }
  for (const button of document.querySelectorAll("[data-quotes]")) {
    const { quotes, by, start, end } = button.dataset;
    const pressed = String(
      listed.has(`id:${quotes}`) && isQuoted(quotes, { by, start: +start, end: +end }),
    );
    if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
  }
  const [badge, label] = ["listed", "matter"].map((id) => document.getElementById(id));
  Object.assign(badge, { textContent: matter.items.length, hidden: !matter.items.length });
  fill(label, matter.name && `Matter: ${matter.name}`).hidden = !matter.name;
}

function add(item, said, with_holding = false) {
  const buttons = [...(latest?.node.querySelectorAll("[data-item]") ?? [])];
  const search = buttons.some((each) => each.dataset.item === item.key) ? latest.search : null;
  if (!listedAs(item.key)) foundBy.set(item.key, matter.id ? null : search);
  change([{ do: "add", ...item.add, search, with_holding }]).then(
    () => announce(said),
    toastFailure,
  );
}

const excerptOf = ({ start, end, holding, by, quoted }) => ({ start, end, holding, by, quoted });

function keyOf(item) {
  if (item.case) return caseItem(item.case).key;
  return item.provision ? provisionItem(item.provision).key : `gone:${item.id}`;
}

const listedAs = (key) => matter.items.find((item) => keyOf(item) === key);

const quotationAt = (id, { by: source, start, end }) =>
  listedAs(`id:${id}`)?.passages.find(
    ({ passage, by }) => by?.id === source && passage?.start === start && passage.end === end,
  );
