// The view for exact search.

import { post } from "./api.js";
import { caseCard } from "./case-card.js";
import { fill, h, joined } from "./dom.js";
import { filterFields } from "./filters.js";
import { field, pagedList, questionForm, revealResults, submit } from "./forms.js";
import { provisionLink } from "./links.js";
import { quotedWords } from "./passages.js";
import { scopeOf } from "./scope.js";
import { keepSearch, provisionItem, searchShown, shortlistButton } from "./shortlist.js";
import { count, labelOf } from "./wording.js";

const SYNTAX = ['"exact phrase"', "AND", "OR", "NOT", "( )", "prefix*", "title:", "judge:"];
const NEARNESS = { "/5": "within five words", "/s": "same sentence", "/p": "same paragraph" };
const ORDERS = {
  relevance: "Best match",
  newest: "Newest",
  oldest: "Oldest",
  cited: "Most cited",
};
const SIZES = { 10: "10", 50: "50", 200: "200" };
const EXAMPLE = '"natural justice" /s dismiss* NOT probation*';

const asKept = ({ expression, sort, top, ...filters }) => ({
  kind: "exact",
  text: expression,
  filters,
});

export function findView(_, { asked, found }) {
  const box = field("Words and phrases", "input", { placeholder: EXAMPLE }, asked?.expression);
  const again = () => found && box.control.form.requestSubmit();
  const filters = filterFields(asked, "Filters", again);
  const order = choice("Order", ORDERS, asked?.sort, again);
  const size = choice("Results at a time", SIZES, asked?.top, again);
  const run = async () => {
    const [sort, top] = [order.control.value, Number(size.control.value)];
    const next = { expression: box.control.value, sort, top, ...filters.values() };
    const answer = await post("find", next);
    keepSearch(asKept(next));
    return { asked: next, found: answer };
  };
  const syntax = h(
    "p.meta",
    {},
    joined(
      SYNTAX.map((each) => h("code", {}, each)),
      " ",
    ),
    Object.entries(NEARNESS).map(([sign, meaning]) => [" ", h("code", {}, sign), ` ${meaning}`]),
  );
  const node = h(
    "div.narrow",
    {},
    h(found ? "h1.unseen" : "h1", {}, "Exact search"),
    questionForm(
      "#/find",
      run,
      box.node,
      syntax,
      h("div.fields", {}, order.node, size.node),
      h("div.controls", {}, submit("Find"), filters.node),
    ),
    found && resultsOf(asked, found),
  );
  const opened = () => (found ? revealResults(node.lastChild) : box.control.focus());
  const shown = () => found && searchShown(asKept(asked), node);
  return { title: "Exact search", node, shown, opened };
}

function choice(label, names, chosen, onchange) {
  const made = field(label, "select", { onchange });
  const option = ([value, name]) => h("option", { value, selected: value === `${chosen}` }, name);
  fill(made.control, Object.entries(names).map(option));
  return made;
}

function resultsOf(asked, found) {
  const cases = (page) =>
    page.cases.map((each) => caseCard({ ...each, cited_by_count: page.cited_by[each.id] }));
  const provisions = (page) => page.statutes.map(provisionCard);
  const next = (cards, options) => async (offset) =>
    cards(await post("find", { ...asked, ...options, offset }));
  const more = next(provisions, { kind: "statutes", sort: "relevance" });
  return h(
    "section.results",
    {},
    h("p.meta", {}, "Understood as ", h("code", {}, found.expression)),
    scopeOf(found),
    found.statute_total && [
      h("h2", {}, count(found.statute_total, "provision")),
      pagedList("ol.cards", provisions(found), found.statute_total, more, "More provisions"),
    ],
    h("h2", {}, count(found.total, "judgment")),
    pagedList("ol.cards", cases(found), found.total, next(cases, { kind: "cases" })),
  );
}

const provisionCard = (found) =>
  h(
    "li.card.provision",
    {},
    h("h3", {}, provisionLink(found)),
    found.heading && found.heading !== labelOf(found) && h("p.heading", {}, found.heading),
    found.passages.slice(0, 1).map(quotedWords),
    h("div.actions", {}, shortlistButton(provisionItem(found))),
  );
