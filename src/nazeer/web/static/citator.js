// What cites a judgment, and the cases and provisions that it cites.

import { get } from "./api.js";
import { caseLine, passageOf, placeOf, quotationOf } from "./cases.js";
import { h } from "./dom.js";
import { pagedList } from "./forms.js";
import { provisionLine } from "./provisions.js";
import { scopeOf } from "./scope.js";
import { asPrinted, count } from "./wording.js";

/** `turnTo` shows a passage of this judgment in the text. */
export function citator(judgment, turnTo) {
  const { id, cited, cited_by: citers, provisions } = judgment;
  const citing = (page) => page.citing.map((each) => citingLine(each));
  const next = async (offset) => citing(await get("show", { id, offset }));
  return h(
    "aside.citator.pane",
    { "aria-label": "Citator" },
    h("h2", {}, "Citator"),
    !judgment.warnings.length &&
      h("p.meta", {}, "No adverse treatment was found in this collection."),
    scopeOf(judgment),
    part(
      `Cited by ${count(citers.length, "judgment")}`,
      citers.length,
      pagedList("ul.lines", citing(judgment), citers.length, next),
    ),
    part(
      `Cites ${count(cited.length, "case")} (${judgment.cites.length} in the collection)`,
      cited.length,
      h(
        "ul.lines",
        {},
        cited.map((each) => citedLine(each, turnTo)),
      ),
    ),
    part(
      `Cites ${count(provisions.length, "provision")}`,
      provisions.length,
      h("ul.lines", {}, provisions.map(provisionLine)),
    ),
  );
}

/** Short lists start open, so that no heading is pushed out of sight. */
const part = (summary, size, content) =>
  size
    ? h("details.part", { open: size <= 3 }, h("summary", {}, summary), content)
    : h("p.part", {}, summary);

const treatmentOf = ({ treatment }) => treatment && h("p.treatment", {}, `Treatment: ${treatment}`);

const citingLine = (each) =>
  caseLine(each, { passages: [each.passage] }, treatmentOf(each), passageOf(each.id, each.passage));

function citedLine(each, turnTo) {
  const opener = h(
    "button",
    { onclick: () => turnTo(each.passage) },
    `Go to ${placeOf(each.passage)}`,
  );
  const rest = [treatmentOf(each), quotationOf(each.passage, opener)];
  if (each.held) return caseLine(each.held, {}, rest);
  return h("li", {}, asPrinted(each), h("p.meta", {}, "Not in the collection"), rest);
}
