// Reasons to read a case with care, each with the words that it rests on.

import { h } from "./dom.js";
import { caseLink, referenceOf } from "./links.js";
import { capital, count, day } from "./wording.js";

const MILD = new Set(["followed", "distinguished"]);

export const isAdverse = (treatment) => Boolean(treatment) && !MILD.has(treatment);

/** As in "Overruled in part". */
export const verdictOf = ({ kind, partly }) => capital(kind) + (partly ? " in part" : "");

/** Only the gravest is open, since a well-known overruling is reported many times. */
export function warningsOf(judgment) {
  const [first, ...rest] = judgment.warnings.map((each) => warning(each, judgment));
  const kinds = new Set(judgment.warnings.slice(1).map((each) => verdictOf(each).toLowerCase()));
  const summary = `${count(rest.length, "more warning")}: ${[...kinds].join(", ")}`;
  return [first, rest.length && h("details.warnings", {}, h("summary", {}, summary), rest)];
}

function warning(each, judgment) {
  const { by: id, title, court, date, quote, reported, overruler, overruler_key: key } = each;
  return h(
    "div.warning",
    { role: "note" },
    h("strong", {}, verdictOf(each)),
    overruler && reported && [" by ", key ? caseLink({ key, name: overruler }) : overruler],
    id
      ? [
          reported ? ", as reported in " : " in ",
          caseLink({ id, title }, { words: quote, cites: referenceOf(judgment) }),
          ` (${[court, day(date)].filter(Boolean).join(", ")})`,
        ]
      : ", according to the publisher’s note",
    each.kind === "referred to a larger bench" && answerTo(each),
    h("blockquote", {}, quote),
  );
}

const answerTo = ({ larger_bench: name, larger_bench_key: key }) =>
  name
    ? [". One has since discussed it, in ", caseLink({ key, name }), "."]
    : ". No answer was found here, but there may be one.";

/** The milder note, on a judgment that followed a case since overruled. */
export const cautionsOf = ({ cautions }, turnTo) =>
  cautions.map((each) =>
    h(
      "p.caution",
      { role: "note" },
      h("button.link", { onclick: () => turnTo(each.passage) }, "It follows"),
      [" ", caseLink(each), `, which has since been ${verdictOf(each.warning).toLowerCase()}.`],
    ),
  );

/** On a case's own page, the lack of a warning is said too. */
export const standingOf = (judgment) =>
  judgment.warnings.length
    ? warningsOf(judgment)
    : h("p.meta", {}, "Adverse treatment: none found in this collection.");
