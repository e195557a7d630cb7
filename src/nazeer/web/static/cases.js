// A case as lists name it, with or without its text. Its warnings always go with its name.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { caseLink } from "./links.js";
import { warningsOf } from "./warnings.js";
import { capital, count, decided } from "./wording.js";

const BINDING = { "supreme court": "Binding", forum: "Binds your forum", persuasive: "Persuasive" };

export function particulars(judgment, most = 3) {
  const { court, bench, outcome, citations, binding, id, fit } = judgment;
  const facts = [
    court,
    decided(judgment),
    bench && count(bench, "judge"),
    outcome && capital(outcome),
    ...citations.slice(0, most),
  ];
  return h(
    "p.meta",
    {},
    facts.filter(Boolean).join(" · "),
    // Beside a warning, "Binding" would contradict it.
    binding &&
      !judgment.warnings.length &&
      tag(BINDING[binding], binding !== "persuasive" && "firm"),
    !id && tag("Text not in the collection", "absent"),
    fit === "loose" && tag("Loose match", "absent"),
  );
}

export const tag = (words, tone) => [" ", h(tone ? `span.tag.${tone}` : "span.tag", {}, words)];

/** A case's name and warnings, for a short list. */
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
