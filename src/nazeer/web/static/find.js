// The view for exact search.

import { post } from "./api.js";
import { caseCard } from "./case-card.js";
import { h, joined } from "./dom.js";
import { filterFields } from "./filters.js";
import { field, pagedList, questionForm, revealResults, submit } from "./forms.js";
import { scopeOf } from "./scope.js";
import { keepSearch, searchShown } from "./shortlist.js";
import { count } from "./wording.js";

const SYNTAX = ['"exact phrase"', "AND", "OR", "NOT", "( )", "prefix*"];
const EXAMPLE = '"natural justice" /p dismiss* NOT probation*';

const asKept = ({ expression, ...filters }) => ({ kind: "exact", text: expression, filters });

export function findView(_, { asked, found }) {
  const box = field("Words and phrases", "input", { placeholder: EXAMPLE }, asked?.expression);
  const filters = filterFields(asked, "Filters", () => found && box.control.form.requestSubmit());
  const run = async () => {
    const next = { expression: box.control.value, ...filters.values() };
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
    [" ", h("code", {}, "/p"), " same paragraph ", h("code", {}, "/5"), " within five words"],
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
      h("div.controls", {}, submit("Find"), filters.node),
    ),
    found && resultsOf(asked, found),
  );
  const opened = () => (found ? revealResults(node.lastChild) : box.control.focus());
  const shown = () => found && searchShown(asKept(asked), node);
  return { title: "Exact search", node, shown, opened };
}

function resultsOf(asked, found) {
  const cards = (page) => page.cases.map((each) => caseCard(each));
  const next = async (offset) => cards(await post("find", { ...asked, offset }));
  return h(
    "section.results",
    {},
    h("h2", {}, count(found.total, "judgment")),
    h("p.meta", {}, "Understood as ", h("code", {}, found.expression)),
    scopeOf(found),
    pagedList("ol.cards", cards(found), found.total, next),
  );
}
