// A provision as lists show it.

import { evidence, tag } from "./cases.js";
import { h, joined } from "./dom.js";
import { provisionLink } from "./links.js";
import { standingNote } from "./provision-text.js";
import { provisionItem, shortlistButton } from "./shortlist.js";
import { labelOf } from "./wording.js";

const BASES = {
  named: "You named it",
  text: "Its text matches the facts",
  catalogue: "Covers this kind of situation",
  statistics: "Suggested by built-in statistics from public judgments",
};

export const counterpartsOf = ({ corresponds_to: others }) =>
  others.length &&
  h(
    "p.meta",
    {},
    "Corresponds to ",
    joined(
      others.map((each) => provisionLink(each)),
      "; ",
    ),
  );

export const plainWordsOf = ({ plain_words: words }) =>
  words && h("p.plain", {}, h("span.meta", {}, "In plain words (model-written): "), words);

export const replacementOf = ({ replaced, corresponds_to: others }) =>
  replaced &&
  h(
    "p.caution",
    {},
    "This Act was replaced on 1 July 2024.",
    !others.length && " No successor to this section is listed.",
  );

export const recognitionOf = ({ identified }) =>
  identified && h("p.meta", {}, "The Act and number were recognised from the heading.");

/** A provision that a judgment or a draft cites. */
export const provisionLine = (provision) =>
  h(
    "li",
    {},
    provisionLink(provision),
    !provision.act && " (Act unknown)",
    provision.heading && h("p.meta", {}, provision.heading),
    replacementOf(provision),
    counterpartsOf(provision),
  );

export function provisionCard(result, heading = "h3") {
  const absent = !result.id && h("span.id", {}, "Text not in the collection");
  return h(
    "li.card.provision",
    {},
    h(heading, {}, provisionLink(result)),
    result.heading && result.heading !== labelOf(result) && h("p.heading", {}, result.heading),
    result.standing.slice(0, 1).map(standingNote),
    result.cut_off && h("p.caution", {}, "The stored text is cut short."),
    plainWordsOf(result),
    recognitionOf(result),
    result.applied_count && applications(result),
    result.fit === "loose"
      ? h("p.meta", {}, tag("Loose match", "absent"))
      : result.basis.map((basis) => BASES[basis] && h("p.reason", {}, BASES[basis])),
    counterpartsOf(result),
    h("div.actions", {}, shortlistButton(provisionItem(result)), absent),
  );
}

export const counterpartRemark = (ids) => (judgment) =>
  ids.includes(judgment.id) && "Cites its counterpart in the other code";

function applications(result) {
  const { applied_in: ids, applied_count: total } = result;
  const remark = counterpartRemark(result.via_counterpart);
  const node = evidence(
    `Applied in ${total} of the most similar judgments`,
    ids,
    { provisions: [result, ...result.corresponds_to] },
    (judgment) => remark(judgment) && h("p.meta", {}, remark(judgment)),
  );
  if (total > ids.length) node.append(h("p.meta", {}, `These are the ${ids.length} most similar.`));
  return node;
}
