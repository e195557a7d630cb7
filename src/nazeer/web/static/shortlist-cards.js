// The shortlist's authorities, each with the very passages that the memo will quote.

import { particulars } from "./cases.js";
import { announce, fill, h, reveal } from "./dom.js";
import { caseLink, provisionLink, referenceOf } from "./links.js";
import { change, matter } from "./matter.js";
import { passageOf, statementOf } from "./passages.js";
import { savedField } from "./saved-field.js";
import { leaveOut, takeOut } from "./shortlist.js";
import { toast, toastFailure } from "./toast.js";
import { standingOf } from "./warnings.js";

const NOTHING = "Nothing is here yet. Press Shortlist on a case or a provision.";

export function cardList() {
  const node = h("div");
  const notes = new Map();
  let drawn;
  const noteOn = ({ id }) => notes.get(id) ?? notes.set(id, noteField(id)).get(id);
  const follow = () => {
    const { items } = matter;
    for (const item of items) noteOn(item).follow();
    // Drawing again would interrupt someone who is typing a note.
    const wanted = JSON.stringify(items.map((item) => ({ ...item, note: null })));
    if (wanted === drawn) return;
    drawn = wanted;
    const focus = document.activeElement;
    const focusedId = node.contains(focus) && focus.closest(".card")?.dataset.listed;
    const canRise = (at) => at && !items[at - 1].case === !items[at].case;
    const cards = items.map((item, at) => card(item, canRise(at), noteOn(item).node));
    fill(node, cards.length ? h("ol.cards", {}, cards) : h("p", {}, NOTHING));
    const same = cards.find((each) => each.dataset.listed === focusedId);
    if (focusedId) reveal(focus.isConnected ? focus : (same ?? node), "nearest");
  };
  return { node, follow };
}

const noteField = (id) =>
  savedField(
    "Your note",
    "textarea",
    { rows: 2 },
    ({ items }) => items.find((item) => item.id === id)?.note ?? "",
    (text, was) => ({ do: "note", id, text, was }),
  );

function card(item, canRise, note) {
  const { id, name, case: judgment, provision, passages } = item;
  const button = (label, onclick) =>
    h("button", { onclick, "aria-label": `${label}: ${name}` }, label);
  const raise = () => change([{ do: "raise", id }]).then(() => announce("Moved up."), toastFailure);
  const hasRule = passages.some(({ chosen }) => chosen.holding || chosen.by);
  const quoteRule = async () => {
    const { revision } = matter;
    const edited = await change([{ do: "add", id: referenceOf(judgment), with_holding: true }]);
    if (edited.revision === revision) toast("No statement of its rule was found.");
  };
  const own = passages.filter((each) => each.passage && !each.by).map((each) => each.passage);
  const quoted = (each) => {
    const node = quotation(each, judgment, own);
    node.children[1].append(button("Leave out", () => leaveOut(item, each)));
    return node;
  };
  const link = judgment
    ? caseLink(judgment, { passages: own })
    : provision && provisionLink(provision, name);
  return h(
    "li.card",
    { "data-listed": id },
    h("h2", {}, link ?? name),
    !link && h("p.notice", {}, "The collection no longer has this."),
    provision?.heading && h("p.heading", {}, provision.heading),
    judgment && [particulars(judgment, 1), standingOf(judgment)],
    passages.map(quoted),
    judgment && !passages.length && h("p.meta", {}, "The memo quotes no passage of it."),
    note,
    h(
      "div.actions",
      {},
      button("Remove", () => takeOut({ do: "remove", id }, `Removed ${name}.`)),
      judgment && !hasRule && button("Quote its rule", () => quoteRule().catch(toastFailure)),
      canRise && button("Move up", raise),
    ),
  );
}

function quotation({ chosen, passage, by }, judgment, own) {
  if (!passage) {
    const lost = h("p.voice", {}, "These words are no longer in the collection");
    return h("div.passage", {}, h("div"), h("div", {}, lost, h("blockquote", {}, chosen.text)));
  }
  if (!by) return passageOf(judgment.id, passage, own, passage.holding && "Rule");
  const { quoted } = chosen;
  const source = { by: by.id, title: by.name, date: by.date, quoted, repeated_by: [] };
  return statementOf({
    ...passage,
    ...source,
    voice: quoted && passage.voice === "quoted" ? "court" : passage.voice,
  });
}
