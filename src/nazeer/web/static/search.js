// The view with the one search box, for facts, a question, a name, a citation or a section.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { filterFields } from "./filters.js";
import { questionForm, revealResults, submit } from "./forms.js";
import { caseAddress, caseLink, provisionAddress } from "./links.js";
import { matter } from "./matter.js";
import { go, revision } from "./navigation.js";
import { PAGE, resultsOf } from "./search-results.js";
import { keepSearch, searchShown } from "./shortlist.js";
import { suggestionsFor } from "./suggestions.js";
import { textBox } from "./text-box.js";
import { warningsOf } from "./warnings.js";
import { welcomeView } from "./welcome.js";
import { count, day, titleOf } from "./wording.js";

const FAR_MORE_CITED = 10;
const LABEL = "Facts, a question, a case, a citation or a section";
const HINT = "Say what happened, in everyday or legal words. Or drop a PDF or Word file here.";

const ask = ({ text, filters, like }, top = PAGE) =>
  post("search", { text, top, ...filters, like: like.map((each) => each.id) });

const answer = async (search) => ({ search, revision, results: await ask(search) });

const asKept = ({ text, filters }) => ({ kind: "facts", text, filters });

/** A search is `{text, filters, like}`, where `like` lists judgments. */
export async function searchView(_, given) {
  const { search } = given;
  const status = search ? null : await get("status");
  if (status && !status.cases && !status.statutes) return welcomeView(status);
  if (search && given.revision !== revision) Object.assign(given, await answer(search));
  const output = search && resultsOf(search, given.results, (top) => ask(search, top));
  const box = textBox(LABEL, HINT, search?.text, { enterSubmits: true });
  const about = h("p.scope");
  const node = h(
    search ? "div.searched" : "div.narrow.opening",
    {},
    h(search ? "h1.unseen" : "h1", {}, "Find the law for your facts"),
    searchForm(box, search),
    output ?? about,
  );
  const shown = () => {
    if (search) searchShown(asKept(search), output);
    if (!search)
      get("status").then(
        (now) => fill(about, introduction(now)),
        () => {},
      );
  };
  const opened = () => (output ? revealResults(output) : box.control.focus());
  return {
    title: "Search",
    node,
    shown,
    opened,
    get fresh() {
      return Boolean(search) && given.revision !== revision;
    },
  };
}

function searchForm(box, search) {
  const like = search?.like ?? [];
  const filters = filterFields(search?.filters, "Filters", () => search && node.requestSubmit());
  const suggestions = suggestionsFor(box.control);
  const run = async () => {
    suggestions.close();
    const answered = await answer({ text: box.control.value, filters: filters.values(), like });
    if (!answered.results.direct) keepSearch(asKept(answered.search));
    return answered;
  };
  const node = questionForm(
    addressOf,
    run,
    box.node,
    h("div.controls", {}, submit("Search"), box.chooser, filters.node),
    suggestions.list,
    like.length &&
      h(
        "ul.likes",
        {},
        like.map((each) => likeChip(each, search)),
      ),
  );
  node.classList.add("asking");
  // It stays open on losing the focus, or the page would move under a click.
  box.control.addEventListener("focus", () => node.classList.add("editing"));
  node.addEventListener("reset", () => node.classList.remove("editing"));
  return node;
}

/** A search that only names a provision, or leaves no doubt which case, goes straight to it. */
function addressOf({ results: { direct, authorities, statutes } }) {
  if (direct === "provision" && statutes.length) return provisionAddress(statutes[0]);
  const [first, ...others] = direct === "case" ? authorities.filter((each) => each.named) : [];
  const isObscure = (other) => first.cited_by_count >= FAR_MORE_CITED * (other.cited_by_count || 1);
  return first && others.every(isObscure) ? caseAddress(first) : "#/search";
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
  ` and ${count(status.statutes, "statute text")}. `,
  matter.id ? "Your searches are kept in the open matter." : "What you type here is not saved.",
];
