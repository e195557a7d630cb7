// The view of one provision: its text, its counterparts and its leading cases.

import { provisionIn } from "./aim.js";
import { get } from "./api.js";
import { caseCard } from "./case-card.js";
import { h } from "./dom.js";
import { pagedList } from "./forms.js";
import { standingOf, textsOf } from "./provision-text.js";
import {
  counterpartRemark,
  counterpartsOf,
  plainWordsOf,
  recognitionOf,
  replacementOf,
} from "./provisions.js";
import { scopeOf } from "./scope.js";
import { provisionItem, shortlistButton } from "./shortlist.js";
import { count } from "./wording.js";

export async function provisionView(name) {
  const query = provisionIn(name);
  return provisionPage(await get("provision", query), "provision", query);
}

/** `call` and `query` made this result, and are reused for further pages of its cases. */
export function provisionPage(shown, call, query) {
  const cards = (page) => {
    const remark = counterpartRemark(page.via_counterpart);
    return page.cases.map((each) => caseCard(each, { reason: remark(each) }));
  };
  const next = async (offset) => cards(await get(call, { ...query, offset }));
  const leading = shown.authorities.map((each) => caseCard(each, { peers: "judgments on it" }));
  const storedAs = shown.id && `In the collection as ${[shown.id, ...shown.copies].join("; ")}`;
  const node = h(
    "div.narrow",
    {},
    h("h1", {}, shown.title),
    shown.heading && !shown.title.includes(shown.heading) && h("p.heading", {}, shown.heading),
    replacementOf(shown),
    counterpartsOf(shown),
    recognitionOf(shown),
    plainWordsOf(shown),
    standingOf(shown),
    textsOf(shown),
    h("div.actions", {}, shortlistButton(provisionItem(shown)), h("span.id", {}, storedAs)),
    leading.length && [h("h2", {}, "Leading cases"), h("ol.cards", {}, leading)],
    h("h2", {}, "Judgments here that cite it"),
    h(
      "p.meta",
      {},
      `Cited in ${count(shown.cited_count + shown.counterpart_count, "judgment")}`,
      shown.counterpart_count
        ? `, of which ${shown.counterpart_count} cite only its counterpart.`
        : ".",
    ),
    scopeOf(shown),
    pagedList("ol.cards", cards(shown), shown.cited_count + shown.counterpart_count, next),
  );
  return { title: shown.title, node };
}
