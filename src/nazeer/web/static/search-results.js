// The answer to a search: cases and provisions, side by side.

import { post } from "./api.js";
import { caseCard } from "./case-card.js";
import { announce, fill, h, joined, reveal } from "./dom.js";
import { moreButton } from "./forms.js";
import { forumLink } from "./forum.js";
import { provisionCard } from "./provisions.js";
import { notesOf, scopeOf, searched } from "./scope.js";
import { timeline } from "./timeline.js";
import { count } from "./wording.js";

export const PAGE = 10;
const MOST = 200;

/** `ask(top)` repeats the search for more results. */
export function resultsOf(search, results, ask) {
  if (results.direct === "case") return namesakes(search, results);
  const [cases, provisions, chart] = [h("ol.cards"), h("ol.cards"), h("div")];
  const list = (found) => {
    const { authorities, statutes } = found;
    fill(
      cases,
      authorities.map((each) => caseCard(each, { reason: reasonFor(each, search), search })),
    );
    fill(
      provisions,
      statutes.map((each) => provisionCard(each)),
    );
    drawTimeline(chart, cases, authorities.slice(0, 2 * PAGE));
    announce(`${count(authorities.length, "case")}, ${count(statutes.length, "provision")}.`);
  };
  let top = PAGE;
  const isFull = (found) => Math.max(found.authorities.length, found.statutes.length) >= top;
  const more = async () => {
    const found = await ask(top + PAGE);
    list(found);
    reveal(cases.children[top] ?? provisions.children[top] ?? cases);
    top += PAGE;
    return isFull(found) && top < MOST;
  };
  list(results);
  const orNone = (cards) => (cards.firstChild ? cards : h("p.meta", {}, "None found."));
  const second = h("h2", {}, "Provisions");
  const jump = h("button.phone", { onclick: () => reveal(second) }, "Go to the provisions");
  const columns = h(
    "div.columns",
    {},
    h("section", {}, h("h2", {}, "Cases"), jump, orNone(cases), chart),
    h("section", {}, second, orNone(provisions)),
  );
  const isEmpty = !cases.firstChild && !provisions.firstChild;
  return h(
    "div.results",
    {},
    notesOf(
      results,
      results.authorities.every((each) => each.fit === "loose"),
    ),
    isEmpty && !results.notes.length && h("p.notice", {}, "No match. Try other words or filters."),
    understanding(results.understood),
    searched(results.scope, forumLink(results.scope)),
    !isEmpty && columns,
    isFull(results) && moreButton("More results", more),
  );
}

/** The search was only a name or citation, but more than one case may be meant. */
function namesakes(search, results) {
  const named = results.authorities.filter((each) => each.named);
  const cards = named.map((each) => caseCard({ ...each, named: false }, { search }));
  return h(
    "div.results",
    {},
    scopeOf(results),
    h(
      "div.columns",
      {},
      h("section", {}, h("h2", {}, "Which case do you mean?"), h("ol.cards", {}, cards)),
    ),
  );
}

function reasonFor({ id, fit }, search) {
  if (fit === "loose") return null;
  if (!id) return "Courts cite it in words like yours";
  return search.text.trim() ? "Its text is like your words" : "It is like the case that you chose";
}

const understanding = (understood) =>
  understood.length &&
  h(
    "p.understood",
    {},
    "Understood as: ",
    joined(
      understood.map(({ words, meaning }) => [h("i", {}, words), ` = ${meaning}`]),
      "; ",
    ),
  );

async function drawTimeline(chart, list, authorities) {
  const ids = authorities.map((each) => each.id).filter(Boolean);
  const choose = (at) => reveal(list.children[at]);
  try {
    const { edges } = await post("graph", { ids });
    fill(chart, timeline(authorities, edges, choose));
  } catch (error) {
    fill(chart, h("p.meta", {}, `No timeline: ${error.message}`));
  }
}
