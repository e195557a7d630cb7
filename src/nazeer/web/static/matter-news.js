// What the collection has gained for the open matter since it was last opened.

import { caseCard } from "./case-card.js";
import { fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { caseLink } from "./links.js";
import { markRead, matter, newsOf } from "./matter.js";
import { warningsOf } from "./warnings.js";
import { day } from "./wording.js";

/** It stays until it is marked as read, so that a reload cannot lose it. */
export function newsPanel() {
  const looking = h("p.meta", {}, "Looking for new treatment and new judgments…");
  const node = h("section.news", { "aria-label": "What is new" }, looking);
  newsOf(matter).then(
    ({ news }) => fill(node, contentOf(news, node)),
    (error) => fill(node, h("p.error", {}, `What is new is not known: ${error.message}`)),
  );
  return node;
}

function contentOf({ since, treatments, judgments }, node) {
  if (!treatments.length && !judgments.length) {
    const none = "No new treatment and no new judgment that fits was found in this collection";
    return h("p.meta", {}, `${none} since ${day(since)}.`);
  }
  const error = errorLine();
  const onclick = attempt(node, error, () => markRead().then(() => fill(node)));
  const treated = ({ case: judgment, treatment, adverse }) =>
    h(
      adverse ? "li" : "li.mild",
      {},
      caseLink(judgment),
      warningsOf({ ...judgment, warnings: [treatment] }),
    );
  return h(
    "div.found",
    {},
    h("h2", {}, `New since ${day(since)}`),
    treatments.length && [h("h3", {}, "Treatment"), h("ul.lines", {}, treatments.map(treated))],
    judgments.length && [
      h("h3", {}, "Judgments that fit"),
      h(
        "ol.cards",
        {},
        judgments.map((each) => caseCard(each, { heading: "h4" })),
      ),
    ],
    h("div.actions", {}, h("button", { onclick }, "Mark as read")),
    error,
  );
}
