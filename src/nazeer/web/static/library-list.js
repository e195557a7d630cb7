// The library's list of documents, and its Acts and folders, which narrow that list.

import { post } from "./api.js";
import { fill, h, reveal } from "./dom.js";
import { filterFields } from "./filters.js";
import { attempt, errorLine, field, form, pagedList } from "./forms.js";
import { documentLine, removeButton } from "./library-item.js";
import { notesOf } from "./scope.js";
import { count, figure } from "./wording.js";

const [PAGE, MOST] = [20, 1000];
/** What each choice asks for, and the count in a status that goes with it. */
const SHOWN = {
  Everything: [{}, (status) => status.cases + status.statutes],
  Judgments: [{ kind: "cases" }, (status) => status.cases],
  "Undated judgments": [{ undated: true }, (status) => status.undated],
  "Stored more than once": [{ copies: true }, () => null],
  "Statute texts": [{ kind: "statutes" }, (status) => status.statutes],
};

export function shelves(canChange) {
  const words = field("Title, citation or number", "input", { type: "search" });
  const shown = field("Show", "select", { onchange: () => node.requestSubmit() });
  const filters = filterFields({}, "Filters", () => node.requestSubmit());
  const [results, groups] = [h("div.results"), h("div")];
  let group, latest;
  const narrow = (chosen) => {
    group = chosen;
    return list().then(() => reveal(results, "nearest"));
  };
  const list = async (top = PAGE) => {
    const [only] = SHOWN[shown.control.value || "Everything"];
    const asked = { text: words.control.value, ...only, ...filters.values(), ...group?.asked };
    const mine = (latest = post("list", { ...asked, top }));
    const listing = await mine;
    if (mine !== latest) return;
    const lines = (page) => page.documents.map((each) => documentLine(each, canChange));
    const next = async (offset) => lines(await post("list", { ...asked, offset, top: 5 * PAGE }));
    const widen = h("button.link", { onclick: () => narrow(null) }, "Show all");
    fill(
      results,
      h("p.tally", {}, count(listing.total, "document"), group && [` in ${group.name} `, widen]),
      notesOf(listing),
      pagedList("ul.lines", lines(listing), listing.total, next),
    );
  };
  const node = form(
    () => list(),
    h("div.fields", {}, words.node, shown.node),
    h("div.controls", {}, h("button", { type: "submit" }, "List"), filters.node),
  );
  const refresh = async (status) => {
    const chosen = shown.control.value;
    const option = ([name, [, sizeIn]]) => {
      const size = sizeIn(status) !== null && ` (${figure(sizeIn(status))})`;
      return h("option", { value: name, selected: name === chosen }, name, size);
    };
    fill(shown.control, Object.entries(SHOWN).map(option));
    const { acts, folders } = await post("list", { top: 0 });
    const choices = {
      Acts: acts.map((each) => ({ ...each, asked: { act: each.name } })),
      "Added from": folders.map((each) => ({ ...each, asked: { folder_key: each.key } })),
    };
    const isGone = (each) => each.name !== group?.name;
    if (Object.values(choices).flat().every(isGone)) group = null;
    fill(
      groups,
      Object.entries(choices).map(([title, all]) => groupList(title, all, narrow, canChange)),
    );
    // As many as before, so that the user's place is kept.
    await list(Math.min(MOST, Math.max(PAGE, results.querySelectorAll(".document").length)));
  };
  return { documents: [node, results], groups, refresh };
}

function groupList(title, groups, narrow, canChange) {
  const line = (group) => {
    const error = errorLine();
    const what = `${group.name} (${count(group.count, "document")})`;
    const open = h("button.link", {}, group.name);
    open.addEventListener(
      "click",
      attempt(open, error, () => narrow(group)),
    );
    return h(
      "li",
      {},
      open,
      h("span.meta", {}, figure(group.count)),
      canChange && removeButton(what, group.asked, error),
      error,
    );
  };
  const largest = [...groups].sort((first, second) => second.count - first.count);
  const page = (offset, size = Infinity) => largest.slice(offset, offset + size).map(line);
  return (
    groups.length && [h("h2", {}, title), pagedList("ul.groups", page(0, 8), groups.length, page)]
  );
}
