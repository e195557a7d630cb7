// The opening of the reader: the question, the holding and the outcome, and an outline by opinion.

import { h } from "./dom.js";
import { placeOf, quotationOf } from "./passages.js";
import { count, opinionOf } from "./wording.js";

/** `turnTo` marks a passage in the text, and `openAt` goes to an offset there. */
export function digest(judgment, turnTo, openAt) {
  const quoted = (passage, source) => {
    const opener = h("button.link", { onclick: () => turnTo(passage) }, placeOf(passage));
    return quotationOf(judgment.id, passage, opener, source);
  };
  const part = (name, passages) => {
    const found = passages.filter(Boolean).map((each) => quoted(each));
    const none = h("p.meta", {}, "Not picked out. Read the text.");
    return [h("dt", {}, name), h("dd", {}, found.length ? found : none)];
  };
  const popular = judgment.much_quoted.map(({ passage, quoted_by: times }) =>
    quoted(passage, h("p.meta", {}, `Quoted in ${count(times, "later judgment")}`)),
  );
  const opinions = judgment.opinions.map((each) =>
    h(
      "li",
      {},
      h("button.link", { onclick: () => openAt(each.start) }, opinionOf(each, judgment)),
      h("span.meta", {}, " ", extentOf(each, judgment.paragraphs)),
    ),
  );
  return h(
    "section.digest",
    { "aria-label": "In brief" },
    h(
      "dl",
      {},
      part("Question", [judgment.question]),
      part("Held", judgment.holdings),
      part("Outcome", [judgment.outcome_passage ?? judgment.order]),
      opinions.length && [
        h("dt", {}, opinions.length > 1 ? "Opinions" : "Opinion"),
        h("dd", {}, h("ul.outline", {}, opinions)),
      ],
    ),
    popular.length && h("details.reason", {}, h("summary", {}, "Most quoted since"), popular),
    h("p.meta", {}, "Nazeer picked these sentences from the text. They are not a headnote."),
  );
}

function extentOf({ start, end }, paragraphs) {
  const within = paragraphs.filter((each) => each.end > start && each.start < end);
  const numbers = within.map((each) => each.number).filter(Boolean);
  if (new Set(numbers).size > 1) return `paras ${numbers[0]} to ${numbers.at(-1)}`;
  return count(within.length, "paragraph");
}
