// What courts have said of a case, and the cases and provisions that it cites.

import { get } from "./api.js";
import { caseLine, evidence } from "./cases.js";
import { h } from "./dom.js";
import { pagedList } from "./forms.js";
import { referenceOf } from "./links.js";
import { passageOf, placeOf, quotationOf, statementOf } from "./passages.js";
import { provisionLine } from "./provisions.js";
import { scopeOf } from "./scope.js";
import { isAdverse, verdictOf } from "./warnings.js";
import { asPrinted, count } from "./wording.js";
import { yearsChart } from "./years-chart.js";

/** The reader's side pane. `turnTo` shows a passage of this judgment in the text. */
export function citator(judgment, turnTo) {
  const { cited, cited_by: citers, provisions, statements, pinpoints } = judgment;
  return h(
    "aside.citator.pane",
    { "aria-label": "Citator" },
    h("h2", {}, "Citator"),
    scopeOf(judgment),
    yearsChart(judgment.citations_by_year),
    part(`Cited by ${count(citers.length, "judgment")}`, citers.length, citingList(judgment)),
    part(
      `Cites ${count(cited.length, "case")} (${judgment.cites.length} in the collection)`,
      cited.length,
      h(
        "ul.lines",
        {},
        cited.map((each) => citedLine(judgment.id, each, turnTo)),
      ),
    ),
    part(
      `Cites ${count(provisions.length, "provision")}`,
      provisions.length,
      h("ul.lines", {}, provisions.map(provisionLine)),
    ),
    pinpoints.length && part("Paragraphs that courts cite", 1, pinpointsOf(judgment)),
    statements.length &&
      part(
        "What later courts say it decided",
        1,
        statements.map((each) => statementOf(each)),
      ),
  );
}

/** The judgments that cite a case, each with its decisive passage. */
export function citingList(shown) {
  const lines = (page) => page.citing.map(citingLine);
  const next = async (offset) => lines(await get("show", { id: referenceOf(shown), offset }));
  return pagedList("ul.lines", lines(shown), shown.cited_by.length, next);
}

export const pinpointsOf = (shown) => [
  shown.pinpoints.map(({ paragraph, count: times, by }) =>
    evidence(`Para ${paragraph}: ${count(times, "judgment")}`, by, { cites: referenceOf(shown) }),
  ),
  h("p.meta", {}, "As the citing courts number them. Reports can differ."),
];

/** Short lists start open, so that no heading is pushed out of sight. */
const part = (summary, size, content) =>
  size
    ? h("details.part", { open: size <= 3 }, h("summary", {}, summary), content)
    : h("p.part", {}, summary);

const treatmentOf = ({ treatment: kind, partly, reported }) =>
  kind &&
  h(
    isAdverse(kind) ? "p.treatment" : "p.reason",
    {},
    `${reported ? "Reports it as" : "Treatment:"} ${verdictOf({ kind, partly }).toLowerCase()}`,
  );

const citingLine = (each) =>
  caseLine(each, { passages: [each.passage] }, treatmentOf(each), passageOf(each.id, each.passage));

function citedLine(id, each, turnTo) {
  const opener = h(
    "button",
    { onclick: () => turnTo(each.passage) },
    `Go to ${placeOf(each.passage)}`,
  );
  const rest = [treatmentOf(each), quotationOf(id, each.passage, opener)];
  const known = each.held ?? each.authority;
  if (known) return caseLine(known, {}, rest);
  return h("li", {}, asPrinted(each), h("p.meta", {}, "Not identified"), rest);
}
