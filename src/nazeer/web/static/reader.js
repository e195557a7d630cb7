// The view of one judgment, which opens at the passage that led to it.

import { passagesAimedAt } from "./aim.js";
import { get } from "./api.js";
import { likeButton, particulars, warningsOf } from "./cases.js";
import { citator } from "./citator.js";
import { announce, h, reveal } from "./dom.js";
import { judgmentText, selectedPassages } from "./judgment-text.js";
import { provisionPage } from "./provision.js";
import { caseItem, isQuoted, shortlistButton, toggleQuotation } from "./shortlist.js";
import { capital, count, titleOf } from "./wording.js";

export async function documentView(id, aim) {
  const shown = await get("show", { id });
  return shown.kind === "provision" ? provisionPage(shown, "show", { id }) : reader(shown, aim);
}

function reader(judgment, aim) {
  const passages = passagesAimedAt(judgment, aim);
  const [text, side] = [judgmentText(judgment, passages), citator(judgment)];
  const header = headerOf(judgment);
  const starts = [...new Set(passages.map((each) => each.start))].sort((a, b) => a - b);
  let at = starts.indexOf((aim.first ?? passages[0])?.start);
  const open = () => {
    const passage = text.querySelector(`[data-passage="${starts[at]}"]`);
    if (passage) reveal(passage, passage.offsetHeight > innerHeight / 2 ? "start" : "center");
  };
  const next = ({ target }) => {
    at = (at + 1) % starts.length;
    open();
    target.focus({ preventScroll: true });
    announce(`Passage ${at + 1} of ${starts.length}.`);
  };
  const kinds = [...new Set(judgment.warnings.map((each) => capital(each.kind)))];
  const bar = h(
    "div.bar",
    {},
    h("span.title", {}, titleOf(judgment)),
    kinds.length && h("button.warned", { onclick: () => reveal(header) }, kinds.join("; ")),
    starts.length && h("button", { onclick: next }, `Next of ${count(starts.length, "passage")}`),
    h("button", { onclick: () => reveal(side, "nearest") }, "Citator"),
    quoteButton(judgment, text),
    shortlistButton(caseItem(judgment, passages.filter((each) => each.text))),
  );
  const node = h("div.reader", {}, bar, h("div.columns", {}, h("div", {}, header, text), side));
  return { title: titleOf(judgment), node, opened: open };
}

function headerOf(judgment) {
  const facts = {
    Bench: judgment.judges,
    "Case number": [judgment.case_number],
    "Later courts cite it as": judgment.cited_as,
    "Publisher’s note": [judgment.status],
    "Held as": [judgment.id, ...judgment.copies],
  };
  const lines = Object.entries(facts).map(
    ([name, values]) => values[0] && h("p.meta", {}, `${name}: ${values.join("; ")}`),
  );
  return h(
    "div.front",
    {},
    h("h1", {}, titleOf(judgment)),
    particulars(judgment, Infinity),
    lines,
    warningsOf(judgment),
    h("div.actions", {}, likeButton(judgment)),
  );
}

function quoteButton(judgment, text) {
  const onclick = () => {
    for (const passage of selectedPassages(judgment, text)) {
      if (!isQuoted(judgment.id, passage)) toggleQuotation(judgment, passage);
    }
    getSelection().removeAllRanges();
  };
  // A press would otherwise end the selection before the click.
  const onpointerdown = (event) => event.preventDefault();
  return h("button.primary.on-selection", { onclick, onpointerdown }, "Quote the selection");
}

document.addEventListener("selectionchange", () => {
  const { isCollapsed, anchorNode } = getSelection();
  const inText = !isCollapsed && Boolean(anchorNode?.parentElement?.closest(".judgment"));
  document.querySelector(".reader .bar")?.classList.toggle("selecting", inText);
});
