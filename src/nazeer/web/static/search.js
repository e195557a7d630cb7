// The view that takes facts, and shows cases and provisions side by side.

import { get, post } from "./api.js";
import { caseCard, warningsOf } from "./cases.js";
import { collectionView } from "./collection.js";
import { announce, fill, h, reveal } from "./dom.js";
import { filterFields } from "./filters.js";
import { moreButton, questionForm, revealResults, submit } from "./forms.js";
import { caseLink } from "./links.js";
import { go } from "./navigation.js";
import { provisionCard } from "./provisions.js";
import { scopeOf } from "./scope.js";
import { searching } from "./shortlist.js";
import { textBox } from "./text-box.js";
import { timeline } from "./timeline.js";
import { count, day, titleOf } from "./wording.js";

const PAGE = 10;
const MOST = 200;
const HINT = "Say what happened, in everyday or legal words. Or drop a PDF or Word file here.";

const ask = ({ text, filters, like }, top = PAGE) =>
  post("search", { text, top, ...filters, like: like.map((each) => each.id) });

/** A search is `{text, filters, like}`, where `like` lists judgments. */
export async function searchView(_, { search, results }) {
  const status = search ? null : await get("status");
  if (status && !status.cases && !status.statutes) return collectionView();
  const box = textBox("The facts", HINT, search?.text);
  const filters = filterFields(search?.filters);
  const like = search?.like ?? [];
  const run = async () => {
    const next = { text: box.control.value, filters: filters.values(), like };
    return { search: next, results: await ask(next) };
  };
  const output = search && resultsOf(search, results ?? (await ask(search)));
  const about = h("p.scope");
  const node = h(
    search ? "div" : "div.narrow.opening",
    {},
    h(search ? "h1.unseen" : "h1", {}, "Find the law for your facts"),
    questionForm(
      "#/search",
      run,
      box.node,
      like.length &&
        h(
          "ul.likes",
          {},
          like.map((each) => likeChip(each, search)),
        ),
      h("div.controls", {}, submit("Search"), box.chooser, filters.node),
    ),
    output ?? about,
  );
  const shown = () => {
    if (search?.text.trim()) searching(search.text, search.filters);
    if (!search)
      get("status").then(
        (now) => fill(about, introduction(now)),
        () => {},
      );
  };
  const opened = () => (output ? revealResults(output) : box.control.focus());
  return { title: "Search", node, shown, opened };
}

function likeChip(judgment, search) {
  const like = search.like.filter((each) => each !== judgment);
  const rest = like.length || search.text.trim() ? { search: { ...search, like } } : {};
  const remove = {
    onclick: () => go("#/search", rest),
    "aria-label": `Remove ${titleOf(judgment)}`,
  };
  const chip = ["More like ", caseLink(judgment), " ", h("button", remove, "Remove")];
  return h("li", {}, chip, warningsOf(judgment));
}

const introduction = (status) => [
  `This collection has ${count(status.cases, "judgment")}`,
  status.latest && `, from ${day(status.earliest)} to ${day(status.latest)},`,
  ` and ${count(status.statutes, "statute text")}. What you type here is not saved.`,
];

function resultsOf(search, results) {
  const [cases, provisions, chart] = [h("ol.cards"), h("ol.cards"), h("div")];
  const reason = search.text.trim()
    ? "Its text is like the facts"
    : "Its text is like the judgment that you chose";
  const list = (found) => {
    fill(
      cases,
      found.cases.map((each) => caseCard(each, { reason, search })),
    );
    fill(
      provisions,
      found.statutes.map((each) => provisionCard(each)),
    );
    drawTimeline(
      chart,
      cases,
      found.cases.slice(0, 2 * PAGE).map((each) => each.id),
    );
    announce(`${count(found.cases.length, "case")}, ${count(found.statutes.length, "provision")}.`);
  };
  let top = PAGE;
  const isFull = (found) => Math.max(found.cases.length, found.statutes.length) === top;
  const more = async () => {
    const found = await ask(search, top + PAGE);
    list(found);
    reveal(cases.children[top] ?? provisions.children[top] ?? cases);
    top += PAGE;
    return isFull(found) && top < MOST;
  };
  list(results);
  const none = h("p.meta", {}, "No match. Try other words, or fewer filters.");
  const second = h("h2", {}, "Provisions");
  const jump = h("button.phone", { onclick: () => reveal(second) }, "Go to the provisions");
  return h(
    "div.results",
    {},
    scopeOf(results),
    h(
      "div.columns",
      {},
      h("section", {}, h("h2", {}, "Cases"), jump, chart, results.cases.length ? cases : none),
      h("section", {}, second, results.statutes.length ? provisions : none.cloneNode(true)),
    ),
    isFull(results) && moreButton("More results", more),
  );
}

async function drawTimeline(chart, list, ids) {
  if (ids.length < 2) return;
  chart.classList.add("awaited");
  const choose = (id) => reveal(list.children[ids.indexOf(id)]);
  try {
    fill(chart, timeline(await post("graph", { ids }), ids, choose));
  } catch (error) {
    fill(chart, h("p.meta", {}, `No timeline: ${error.message}`));
  }
  chart.classList.remove("awaited");
}
