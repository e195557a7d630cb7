// The view of one judgment, which opens at the passage that led to it, or else at its digest.

import { aimIn, passagesAimedAt } from "./aim.js";
import { get } from "./api.js";
import { authorityPage } from "./authority.js";
import { likeButton } from "./case-card.js";
import { particulars } from "./cases.js";
import { citator } from "./citator.js";
import { digest } from "./digest.js";
import { announce, fill, h, reveal } from "./dom.js";
import { addMark, judgmentText, selectedPassages, voiceIn } from "./judgment-text.js";
import { provisionPage } from "./provision.js";
import { caseItem, isQuoted, shortlistButton, toggleQuotation } from "./shortlist.js";
import { byStart } from "./spans.js";
import { cautionsOf, standingOf, verdictOf } from "./warnings.js";
import { COPY, copyWithCitation } from "./with-citation.js";
import { opinionOf, titleOf, whose } from "./wording.js";

/** In this tab a link gives its whole aim. In a new one, only the address remains. */
export async function documentView(id, given, query) {
  const shown = await get("show", { id });
  if (shown.kind === "provision") return provisionPage(shown, "show", { id });
  if (shown.kind === "authority") return authorityPage(shown);
  return reader(shown, { ...aimIn(query), ...given });
}

function reader(judgment, aim) {
  const passages = passagesAimedAt(judgment, aim);
  const marked = new Map([...passages].sort(byStart).map((each) => [each.start, each]));
  const text = h(
    "article.judgment",
    { "aria-label": "Text of the judgment" },
    judgmentText(judgment, passages),
  );
  const place = h("span.meta");
  const paragraphAt = (offset) => judgment.paragraphs.findIndex(({ end }) => end > offset);
  let current;
  const turnTo = (passage) => {
    if ((marked.get(passage.start)?.end ?? 0) < passage.end) {
      marked.set(passage.start, passage);
      addMark(judgment, text, [...marked.values()], passage);
    }
    current = passage;
    fill(place, placeIn(judgment, passage));
    nextButton.hidden = false;
    const lit = text.querySelector(`[data-passage="${passage.start}"]`);
    if (lit) reveal(lit, lit.offsetHeight > innerHeight / 2 ? "start" : "center");
  };
  const openAt = (offset) => {
    const words = text.querySelector(`[data-paragraph="${paragraphAt(offset)}"]`);
    const above = words?.parentElement.previousElementSibling;
    reveal(above?.matches("h2") ? above : (words ?? text));
  };
  const next = () => {
    const starts = [...marked.keys()];
    if (!starts.length) return;
    turnTo(marked.get(starts[(starts.indexOf(current?.start) + 1) % starts.length]));
    announce(current.text ?? place.textContent);
  };
  const [header, side] = [headerOf(judgment, turnTo), citator(judgment, turnTo)];
  const keys = {
    c: () => reveal(side, "nearest"),
    n: next,
    p: () => (current ? turnTo(current) : next()),
  };
  const keyed = (label, key) =>
    h("button", { onclick: keys[key], "aria-keyshortcuts": key }, label, h("kbd", {}, key));
  const nextButton = Object.assign(keyed("Next passage", "n"), { hidden: !marked.size });
  const verdicts = [...new Set(judgment.warnings.map(verdictOf))];
  const chosen = passages.filter((each) => each.text);
  const bar = h(
    "div.bar",
    {},
    h("span.title", {}, titleOf(judgment)),
    verdicts.length && h("button.warned", { onclick: () => reveal(header) }, verdicts.join("; ")),
    [place, nextButton, keyed("Citator", "c")],
    selectionButtons(judgment, text),
    shortlistButton(caseItem(judgment, chosen)),
  );
  const onkeydown = (event) => {
    const isTyped = event.target.matches("input, textarea, select");
    if (!isTyped && !event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  };
  const body = h("div", {}, header, digest(judgment, turnTo, openAt), text);
  const node = h("div.reader", { onkeydown }, bar, h("div.columns", {}, body, side));
  const first = !aim.top && (aim.first ?? passages[0]);
  return { title: titleOf(judgment), node, opened: () => first && turnTo(first) };
}

/** Where a passage is. Even a quotation or a plea must be seen to lie inside a dissent. */
function placeIn(judgment, passage) {
  const number = judgment.paragraphs.find(({ end }) => end > passage.start)?.number;
  const opinion = judgment.opinions.findLast(({ start }) => start <= passage.start);
  const voice = voiceIn(judgment, passage);
  const isNamed = opinion && judgment.opinions.length > 1;
  const parts = [
    number && `Marked in para ${number}`,
    isNamed && opinionOf(opinion, judgment),
    !(isNamed && voice === opinion.kind) && whose({ voice }),
  ];
  return parts.filter(Boolean).join(" · ");
}

function headerOf(judgment, turnTo) {
  const facts = {
    [judgment.bench === judgment.judges.length ? "Bench" : "Judges named"]: judgment.judges,
    "Case number": [judgment.case_number],
    "Later courts cite it as": judgment.cited_as,
    "Publisher’s note": [judgment.status],
    "Also stored as": judgment.copies,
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
    standingOf(judgment),
    cautionsOf(judgment, turnTo),
    h("div.actions", {}, likeButton(judgment), h("span.id", {}, judgment.id)),
  );
}

function selectionButtons(judgment, text) {
  const quote = () => {
    for (const passage of selectedPassages(judgment, text)) {
      if (!isQuoted(judgment.id, passage)) toggleQuotation(judgment, passage);
    }
    getSelection().removeAllRanges();
  };
  const copy = () => {
    const passages = selectedPassages(judgment, text);
    if (passages.length)
      copyWithCitation(judgment.id, { ...passages[0], end: passages.at(-1).end });
  };
  // A press would otherwise end the selection before the click.
  const onpointerdown = (event) => event.preventDefault();
  return [
    h("button.primary.on-selection", { onclick: quote, onpointerdown }, "Quote the selection"),
    h("button.on-selection", { onclick: copy, onpointerdown }, COPY),
  ];
}

document.addEventListener("selectionchange", () => {
  const { isCollapsed, anchorNode } = getSelection();
  const inText = !isCollapsed && Boolean(anchorNode?.parentElement?.closest(".judgment"));
  document.querySelector(".reader .bar")?.classList.toggle("selecting", inText);
});
