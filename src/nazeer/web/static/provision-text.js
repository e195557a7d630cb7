// A provision's standing, and its text with any that differ from it.

import { enactment } from "./clauses.js";
import { h } from "./dom.js";
import { caseLink, provisionLink } from "./links.js";
import { verdictOf } from "./warnings.js";
import { day } from "./wording.js";

const UNDATED = "This text is undated, and may lack later amendments.";

const caution = (...words) => h("p.caution", { role: "note" }, words);

export function standingOf({ standing, discussions, earlier_heading: earlier }) {
  const grave = standing.filter(({ kind }) => kind !== "amended");
  return [
    grave.length
      ? grave.map(standingNote)
      : h("p.meta", {}, "Struck down, read down or repealed: none found in this collection."),
    discussions.length &&
      h(
        "details",
        { open: !grave.length && discussions[0].kind === "possible" },
        h("summary", {}, "Its validity is discussed here. Read these: any may uphold it."),
        discussions.map((note) => [
          h("p.meta", {}, note.kind === "possible" && "A possible ruling: ", sourceOf(note)),
          h("blockquote", {}, note.quote),
        ]),
      ),
    earlier &&
      caution(
        `Until ${day(earlier.until)} its subject was “${earlier.heading}” (model-written). `,
        "Judgments before that day concern the earlier section, and are listed last.",
      ),
  ];
}

const sourceOf = ({ by: id, title, court, date, quote }) => [
  caseLink({ id, title }, { words: quote }),
  ` (${[court, day(date)].filter(Boolean).join(", ")})`,
];

export const standingNote = (note) =>
  h(
    "div.warning",
    { role: "note" },
    h("strong", {}, verdictOf(note)),
    note.by_edition
      ? ", according to the stored edition"
      : [note.reported ? ", as reported in " : " in ", sourceOf(note)],
    note.since && h("p", {}, h("strong", {}, `That judgment was later ${note.since}.`)),
    note.amended_since && h("p", {}, "It was amended afterwards."),
    note.reported && h("p", {}, "The ruling itself may be narrower."),
    h("blockquote", {}, note.quote),
  );

export function textsOf(shown) {
  const { text, clause_text: clause, as_of: date, other_texts: others } = shown;
  if (!text)
    return h("p.meta", {}, "Its text is not in this collection. Add the bare Act to read it here.");
  const amendments = shown.standing.filter(({ kind }) => kind === "amended");
  const notes = shown.history.length ? shown.history : amendments.map(({ quote }) => quote);
  const source = shown.history.length ? shown.id : amendments[0]?.by;
  return [
    h("p.meta", {}, date ? `This edition states the law down to ${day(date)}.` : UNDATED),
    shown.cut_off && caution("This text is cut short: it is not the whole provision."),
    others.length && caution("The stored texts differ. That in force at the time usually governs."),
    shown.clause && !clause && caution(`${shown.clause} was not found in this text.`),
    enactment(clause ?? text),
    clause && h("details", {}, h("summary", {}, "The whole section"), enactment(text)),
    notes.length &&
      h(
        "details",
        {},
        h("summary", {}, amendments.length && "Amended. ", `Footnotes of ${source}`),
        h(
          "ul.lines",
          {},
          notes.map((note) => h("li", {}, note)),
        ),
      ),
    others.map(otherText),
  ];
}

const otherText = ({ id, relation, as_of: date, text }) =>
  h(
    "details",
    relation === "order unknown" ? { open: true } : {},
    h("summary", {}, `Another text (${relation}${date ? `, as of ${day(date)}` : ""})`),
    enactment(text),
    h("p.meta", {}, "In the collection as ", provisionLink({ id }, id)),
  );
