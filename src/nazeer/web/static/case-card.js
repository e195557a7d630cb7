// A case as a result: why it is listed, what it held, and what can be done with it.

import { evidence, particulars } from "./cases.js";
import { h, reveal } from "./dom.js";
import { caseLink, referenceOf } from "./links.js";
import { go } from "./navigation.js";
import { passagesOf, statementOf } from "./passages.js";
import { caseItem, shortlistButton } from "./shortlist.js";
import { warningsOf } from "./warnings.js";
import { count, titleOf } from "./wording.js";

/**
 * `result` is a stored judgment or an authority. `peers` names the judgments whose citations ranked
 * it, and `reason` is given if none did.
 */
export function caseCard(result, { reason, search, peers = "most similar judgments" } = {}) {
  const { id, passages, statements = [], cited_by_similar: citers } = result;
  const reference = referenceOf(result);
  // Without words of its own, a case is known by what later courts say of it.
  const stated = statements.map((each) => statementOf(each));
  const [shown, folded] = passages.length ? [[], stated] : [stated.slice(0, 1), stated.slice(1)];
  const similar = `Cited by ${citers.length} of the ${peers}`;
  const card = h(
    "li.card.case",
    { "data-id": reference },
    h("h3", {}, caseLink(result, { passages, top: true })),
    particulars(result, 2),
    warningsOf(result),
    passagesOf(result),
    shown,
    !passages.length && !stated.length && h("p.meta", {}, "No statement of its rule was found."),
    h(
      "div.actions",
      {},
      shortlistButton(caseItem(result, passages)),
      id && likeButton(result, search),
      result.named && h("p.reason", {}, "You named it"),
      citers.length
        ? evidence(similar, citers, { cites: reference })
        : !result.named && reason && h("p.reason", {}, reason),
      folded.length && h("details.reason", {}, h("summary", {}, "What later courts say"), folded),
      result.cited_by_count &&
        h("span.id", {}, `Cited in ${count(result.cited_by_count, "judgment")}`),
    ),
  );
  offerInFull(card);
  return card;
}

/** Where the style sheet has cut a quotation short, a button gives the rest. */
function offerInFull(card) {
  const quotations = [...card.querySelectorAll(":scope > :is(.passage, .warning) blockquote")];
  const onclick = () => {
    card.classList.add("whole");
    reveal(card, null);
  };
  const button = h("button.link.in-full", { hidden: true, onclick }, "Show in full");
  const isCut = (each) => each.scrollHeight > each.clientHeight + 1;
  const observer = new ResizeObserver(() => (button.hidden = !quotations.some(isCut)));
  for (const each of quotations) observer.observe(each);
  card.firstChild.after(button);
}

/** `search` is the search to refine; without it, the judgment alone is the query. */
export function likeButton(judgment, search = { text: "", filters: {}, like: [] }) {
  const like = [...search.like.filter((each) => each.id !== judgment.id), judgment];
  const onclick = () => go("#/search", { search: { ...search, like } });
  const label = `More like this: ${titleOf(judgment)}`;
  return h("button", { onclick, "aria-label": label }, "More like this");
}
