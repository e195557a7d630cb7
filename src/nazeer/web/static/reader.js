// The view of one judgment, which opens at the passage that led to it.

import { passagesAimedAt } from "./aim.js";
import { get } from "./api.js";
import { likeButton, particulars, warningsOf } from "./cases.js";
import { citator } from "./citator.js";
import { announce, fill, h, reveal } from "./dom.js";
import { judgmentText, selectedPassages } from "./judgment-text.js";
import { provisionPage } from "./provision.js";
import { caseItem, isQuoted, refresh, shortlistButton, toggleQuotation } from "./shortlist.js";
import { byStart } from "./spans.js";
import { capital, titleOf } from "./wording.js";

export async function documentView(id, aim) {
  const shown = await get("show", { id });
  return shown.kind === "provision" ? provisionPage(shown, "show", { id }) : reader(shown, aim);
}

function reader(judgment, aim) {
  const passages = passagesAimedAt(judgment, aim);
  const marked = new Map([...passages].sort(byStart).map((each) => [each.start, each]));
  const text = h("article.judgment", { "aria-label": "Text of the judgment" });
  const place = h("span.meta");
  const draw = () => fill(text, judgmentText(judgment, [...marked.values()]));
  let current = aim.first ?? passages[0];
  const turnTo = (passage) => {
    if (!marked.has(passage.start)) {
      marked.set(passage.start, passage);
      draw();
      refresh();
    }
    current = passage;
    const number = judgment.paragraphs.find(({ end }) => end > passage.start)?.number;
    place.textContent = number ? `Marked in para ${number}` : "";
    const lit = text.querySelector(`[data-passage="${passage.start}"]`);
    if (lit) reveal(lit, lit.offsetHeight > innerHeight / 2 ? "start" : "center");
  };
  const next = ({ target }) => {
    const starts = [...marked.keys()];
    turnTo(marked.get(starts[(starts.indexOf(current.start) + 1) % starts.length]));
    target.focus({ preventScroll: true });
    announce(current.text ?? place.textContent);
  };
  const [header, side] = [headerOf(judgment), citator(judgment, turnTo)];
  draw();
  const kinds = [...new Set(judgment.warnings.map((each) => capital(each.kind)))];
  const bar = h(
    "div.bar",
    {},
    h("span.title", {}, titleOf(judgment)),
    kinds.length && h("button.warned", { onclick: () => reveal(header) }, kinds.join("; ")),
    place,
    marked.size && h("button", { onclick: next }, marked.size > 1 ? "Next passage" : "The passage"),
    h("button", { onclick: () => reveal(side, "nearest") }, "Citator"),
    quoteButton(judgment, text),
    shortlistButton(
      caseItem(
        judgment,
        passages.filter((each) => each.text),
      ),
    ),
  );
  const node = h("div.reader", {}, bar, h("div.columns", {}, h("div", {}, header, text), side));
  return { title: titleOf(judgment), node, opened: () => current && turnTo(current) };
}

function headerOf(judgment) {
  const facts = {
    "Judges named": judgment.judges,
    "Case number": [judgment.case_number],
    "Later courts cite it as": judgment.cited_as,
    "Publisher’s note": [judgment.status],
    "In the collection as": [judgment.id, ...judgment.copies],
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
