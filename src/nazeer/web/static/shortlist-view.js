// The view of the open matter or the unnamed shortlist.

import { fill, h, reveal } from "./dom.js";
import { matter, reload, undo } from "./matter.js";
import { mattersPanel } from "./matter-list.js";
import { newsPanel } from "./matter-news.js";
import { searchesPanel } from "./matter-searches.js";
import { memoForm } from "./memo.js";
import { cardList } from "./shortlist-cards.js";
import { takeOut } from "./shortlist.js";
import { toastFailure } from "./toast.js";

let onView;

export async function shortlistView() {
  const node = h("div.matter");
  let shownId, parts;
  const draw = (listed) => {
    shownId = matter.id;
    const [heading, cards, memo] = [h("h1"), cardList(), memoForm()];
    const [buttons, matters] = [listButtons(), mattersPanel(listed, memo.facts)];
    const searches = searchesPanel(memo.useFacts);
    parts = [{ follow: () => fill(heading, matter.name ?? "Shortlist") }];
    parts.push(cards, buttons, memo, searches);
    fill(
      node,
      heading,
      matters,
      matter.id && newsPanel(),
      h(
        "div.columns",
        {},
        h("div", {}, buttons.node, cards.node),
        h("div", {}, memo.node, searches.node),
      ),
    );
    for (const part of parts) part.follow();
  };
  draw(await reload());
  onView = () => {
    if (!node.isConnected) return;
    if (matter.id === shownId) return parts.forEach((part) => part.follow());
    [shownId, parts] = [matter.id, []];
    reload().then((listed) => {
      draw(listed);
      reveal(node.firstChild, "nearest");
    }, toastFailure);
  };
  return { title: "Shortlist", node, fresh: true };
}

addEventListener("matterchanged", () => onView?.());

function listButtons() {
  const undoer = h("button", { onclick: () => undo(matter.undo.step).catch(toastFailure) });
  const onclick = () => takeOut({ do: "clear" }, "Cleared the shortlist.");
  const clearer = h("button", { onclick }, "Clear the shortlist");
  const follow = () => {
    fill(undoer, `Undo: ${matter.undo?.action}`).hidden = !matter.undo;
    clearer.hidden = !matter.items.length;
  };
  return { node: h("div.actions.history", {}, undoer, clearer), follow };
}
