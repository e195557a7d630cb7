// The searches that the open matter has kept.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { matter } from "./matter.js";
import { go } from "./navigation.js";
import { takeOut } from "./shortlist.js";
import { toastFailure } from "./toast.js";

const SHOWN = 140;

export function searchesPanel(useFacts) {
  const node = h("section.searches");
  let drawn;
  const follow = () => {
    if (drawn === (drawn = JSON.stringify(matter.searches))) return;
    const lines = matter.searches.map((each) => line(each, useFacts)).reverse();
    fill(node, lines.length && [h("h2", {}, "Searches"), h("ul.lines", {}, lines)]);
  };
  return { node, follow };
}

function line(search, useFacts) {
  const { text, kind, filters } = search;
  const words = text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text;
  const limits = Object.entries(filters).map(([name, value]) => `${name} ${value}`);
  const about = [kind === "exact" && "Exact search", ...limits].filter(Boolean).join(" · ");
  const forget = () => takeOut({ do: "forget", search }, "Forgot the search.");
  return h(
    "li",
    {},
    h("button.link", { onclick: () => run(search).catch(toastFailure) }, words),
    about && h("p.meta", {}, about),
    h(
      "div.actions",
      {},
      kind === "facts" && h("button", { onclick: () => useFacts(text) }, "Use as the facts"),
      h("button", { onclick: forget, "aria-label": `Forget: ${words}` }, "Forget"),
    ),
  );
}

async function run({ text, kind, filters }) {
  if (kind === "facts") return go("#/search", { search: { text, filters, like: [] } });
  const asked = { expression: text, ...filters };
  go("#/find", { asked, found: await post("find", asked) });
}
