// The view of a case whose text is not stored. All of it comes from the courts that cite it.

import { particulars } from "./cases.js";
import { citingList, pinpointsOf } from "./citator.js";
import { h } from "./dom.js";
import { statementOf } from "./passages.js";
import { scopeOf } from "./scope.js";
import { caseItem, quoteButton, shortlistButton } from "./shortlist.js";
import { standingOf } from "./warnings.js";
import { count, titleOf } from "./wording.js";
import { yearsChart } from "./years-chart.js";

export function authorityPage(shown) {
  const { statements, pinpoints, also_named: names, cited_by: citers } = shown;
  const known = citers.length
    ? "What follows is from the judgments here that cite it. Read the report before you rely on it."
    : "It is known only from the Supreme Court’s register.";
  const node = h(
    "div.authority",
    {},
    h("h1", {}, titleOf(shown)),
    particulars(shown, Infinity),
    names.length && h("p.meta", {}, `Also cited as: ${names.join("; ")}`),
    h("p.caution", {}, `The text of this judgment is not in the collection. ${known}`),
    standingOf(shown),
    h("div.actions", {}, shortlistButton(caseItem(shown))),
    h(
      "div.columns",
      {},
      h(
        "section",
        {},
        h("h2", {}, "What courts say it decided"),
        statements.length
          ? statements.map((each) => statementOf(each, quoteButton(shown, each)))
          : h("p.meta", {}, "No statement of its rule was found."),
      ),
      h(
        "section.figures",
        {},
        h("h2", {}, "How it is cited"),
        yearsChart(shown.citations_by_year),
        pinpoints.length && [h("h3", {}, "Paragraphs that courts cite"), pinpointsOf(shown)],
        scopeOf(shown),
      ),
      h(
        "section",
        {},
        h("h2", {}, `Cited by ${count(citers.length, "judgment")}`),
        citingList(shown),
      ),
    ),
  );
  return { title: titleOf(shown), node };
}
