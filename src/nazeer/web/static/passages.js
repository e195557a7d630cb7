// Quotations from judgments. Words that are not the court's always say whose they are.

import { h } from "./dom.js";
import { caseLink } from "./links.js";
import { marksOf, overlay } from "./spans.js";
import { copyButton } from "./with-citation.js";
import { count, whose } from "./wording.js";

export const placeOf = ({ paragraph, page }) =>
  paragraph ? `para ${paragraph}` : page ? `page ${page}` : "the text";

/** `passages` are all those to mark in the reader, which opens at this one. */
export function passageOf(id, passage, passages = [passage], role = null) {
  const opener = caseLink({ id }, { passages, first: passage }, placeOf(passage));
  return quotationOf(id, passage, [role && h("span.role", {}, role), opener]);
}

/** A result's passages: one for its rule, and one for what matched. */
export const passagesOf = ({ id, passages }) =>
  passages.map((each) => passageOf(id, each, passages, each.holding && "Rule"));

/** The style sheet adds dots where it begins or ends inside a sentence. */
export function quotedWords(passage) {
  const words = h("blockquote", {}, overlay(passage.text, passage.start, [marksOf([passage])]));
  words.classList.toggle("begun", /^\p{Ll}/u.test(passage.text));
  words.classList.toggle("unfinished", /[\p{L}\d,;]$/u.test(passage.text));
  return words;
}

export function quotationOf(id, passage, opener, source = null) {
  const voice = whose(passage);
  // Each opinion numbers its own paragraphs, so a place means little without the author.
  const author = passage.author && !voice.includes(passage.author) && `Per ${passage.author}`;
  return h(
    "div.passage",
    {},
    h("div.place", {}, opener, author && h("div.author", {}, author)),
    h("div", {}, voice && h("p.voice", {}, voice), quotedWords(passage), source),
    copyButton(id, passage),
  );
}

/** What a later court says that a case decided. The paragraph is that court's, not the case's. */
export function statementOf(statement, action = null) {
  const { by: id, title, date, quoted, repeated_by: others } = statement;
  const aim = { passages: [statement] };
  const source = h(
    "p.meta",
    {},
    quoted ? "As quoted in " : "As stated in ",
    caseLink({ id, title }, aim),
    date && ` (${date.slice(0, 4)})`,
    statement.paragraph && `, ${placeOf(statement)}`,
    others.length && `; likewise in ${count(others.length, "other")}`,
  );
  return quotationOf(id, statement, h("span.role", {}, quoted ? "Quoted" : "Restated"), [
    source,
    action,
  ]);
}
