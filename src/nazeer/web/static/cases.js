// A judgment as lists show it. Its warnings are always shown with its name.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { caseLink } from "./links.js";
import { go } from "./navigation.js";
import { caseItem, shortlistButton } from "./shortlist.js";
import { marksOf, overlay } from "./spans.js";
import { capital, day, titleOf } from "./wording.js";

export const particulars = ({ court, date, citations }, most = 3) =>
  h("p.meta", {}, [court, day(date), ...citations.slice(0, most)].filter(Boolean).join(" · "));

export const warningsOf = ({ id, warnings }) =>
  warnings.map(({ kind, by, title, court, date, quote }) =>
    h(
      "div.warning",
      { role: "note" },
      h("strong", {}, capital(kind)),
      by && [
        " in ",
        caseLink({ id: by, title }, { words: quote, cites: id }),
        ` (${[court, day(date)].filter(Boolean).join(", ")})`,
      ],
      h("blockquote", {}, quote),
    ),
  );

/** `passages` are all those to mark in the reader, which opens at this one. */
export const passageOf = (id, passage, passages = [passage]) =>
  quotationOf(passage, caseLink({ id }, { passages, first: passage }, placeOf(passage)));

export const placeOf = ({ paragraph }) => (paragraph ? `para ${paragraph}` : "passage");

/** The style sheet adds dots where it begins or ends inside a sentence. */
export function quotationOf(passage, opener) {
  const words = h("blockquote", {}, overlay(passage.text, passage.start, [marksOf([passage])]));
  words.classList.toggle("begun", /^\p{Ll}/u.test(passage.text));
  words.classList.toggle("unfinished", /[\p{L}\d,;]$/u.test(passage.text));
  return h("div.passage", {}, opener, words);
}

/** A judgment's name and warnings, for a short list. */
export const caseLine = (judgment, aim, ...rest) =>
  h("li", {}, caseLink(judgment, aim), particulars(judgment, 1), warningsOf(judgment), rest);

/** A reason that opens to list the judgments behind it. */
export function evidence(summary, ids, aim, remark = () => null) {
  const [list, error] = [h("ul.lines"), errorLine()];
  const node = h("details.reason", {}, h("summary", {}, summary), list, error);
  const load = attempt(node, error, async () => {
    const { cases } = await post("graph", { ids });
    cases.sort((first, second) => ids.indexOf(first.id) - ids.indexOf(second.id));
    fill(
      list,
      cases.map((each) => caseLine(each, aim, remark(each))),
    );
  });
  node.addEventListener("toggle", () => node.open && !list.firstChild && load());
  return node;
}

/** `search` is the search to refine; without it, the judgment alone is the query. */
export function likeButton(judgment, search = { text: "", filters: {}, like: [] }) {
  const like = [...search.like.filter((each) => each.id !== judgment.id), judgment];
  const onclick = () => go("#/search", { search: { ...search, like } });
  const label = `More like this: ${titleOf(judgment)}`;
  return h("button", { onclick, "aria-label": label }, "More like this");
}

export function caseCard(result, { reason, search, heading = "h3" } = {}) {
  const { id, passages, copies, cited_by_similar: citers } = result;
  return h(
    "li.card.case",
    { "data-id": id },
    h(heading, {}, caseLink(result, { passages })),
    particulars(result),
    warningsOf(result),
    result.named && h("p.reason", {}, "You named it"),
    citers.length
      ? evidence(`Cited by ${citers.length} of the most similar judgments`, citers, { cites: id })
      : !result.named && reason && h("p.reason", {}, reason),
    passages.map((passage) => passageOf(id, passage, passages)),
    h(
      "div.actions",
      {},
      shortlistButton(caseItem(result, passages)),
      likeButton(result, search),
      h("span.id", {}, id, copies.length && `, copy: ${copies.join(", ")}`),
    ),
  );
}
