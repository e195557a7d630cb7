// The view that checks a draft's citations and quotations.

import { post } from "./api.js";
import { caseCard } from "./case-card.js";
import { particulars } from "./cases.js";
import { h } from "./dom.js";
import { questionForm, revealResults, submit } from "./forms.js";
import { caseLink } from "./links.js";
import { passageOf } from "./passages.js";
import { provisionCard, provisionLine } from "./provisions.js";
import { scopeOf } from "./scope.js";
import { caseItem, shortlistButton } from "./shortlist.js";
import { wordsAt } from "./spans.js";
import { textBox } from "./text-box.js";
import { warningsOf } from "./warnings.js";
import { asPrinted, count } from "./wording.js";

const HINT = "Paste a petition, opinion or note. Or drop a PDF or Word file here.";
const VERDICTS = {
  exact: "Exact",
  repunctuated: "The same words, punctuated differently",
  abridged: "Found, with marked omissions or insertions",
  altered: "Altered",
  elsewhere: "Not in the case cited, but in another",
  "not found": "Not found in the case cited",
  "not held": "Not checked, as the case is not in the collection",
};

export function checkView(_, { text, checked, sources }) {
  const box = textBox("The draft", HINT, text);
  const run = async () => {
    const draft = box.control.value;
    const result = await post("check", { text: draft });
    const ids = [...new Set(result.quotations.map((each) => each.id).filter(Boolean))];
    return { text: draft, checked: result, sources: (await post("graph", { ids })).cases };
  };
  const node = h(
    checked ? "div" : "div.narrow",
    {},
    h("h1", {}, "Check a draft"),
    questionForm("#/check", run, box.node, h("div.controls", {}, submit("Check"), box.chooser)),
    checked && report(checked, sources, text),
  );
  const opened = () => (checked ? revealResults(node.lastChild) : box.control.focus());
  return { title: "Check a draft", node, opened };
}

function report(checked, sources, text) {
  const {
    cases,
    quotations,
    provisions,
    missed_authorities: missed,
    missed_provisions: uncited,
  } = checked;
  const among = (items, test) => items.filter(test).length;
  const part = (title, tag, items) => items.length && [h("h2", {}, title), h(tag, {}, items)];
  const others = checked.unascribed.length;
  const reason = "Its text is like the draft";
  return h(
    "div.results",
    {},
    h(
      "p.tally",
      {},
      `${count(cases.length, "case")} cited: ${among(cases, (each) => each.id)} in the collection, `,
      `${among(cases, (each) => each.doubt)} in doubt, `,
      `${among(cases, (each) => each.warnings.length)} with warnings. `,
      `${count(quotations.length + others, "quotation")}: `,
      `${among(quotations, (each) => each.found === false || each.caution)} to correct, `,
      `${among(quotations, (each) => each.found === null) + others} not checked.`,
    ),
    scopeOf(checked),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        part("Cases cited", "ul.lines", cases.map(citedCase)),
        part(
          "Quotations",
          "ul.lines",
          quotations.map((each) => quotation(each, sources)),
        ),
        others && unascribed(checked.unascribed, text),
        part(
          "Cases not cited",
          "ol.cards",
          missed.map((each) => caseCard(each, { reason })),
        ),
      ),
      h(
        "div",
        {},
        part("Provisions cited", "ul.lines", provisions.map(provisionLine)),
        part(
          "Provisions not cited",
          "ol.cards",
          uncited.map((each) => provisionCard(each)),
        ),
      ),
    ),
  );
}

const citedCase = (cited) =>
  h(
    "li",
    {},
    h("strong", {}, asPrinted(cited)),
    cited.held
      ? [h("p", {}, "In the collection: ", caseLink(cited.held)), particulars(cited.held)]
      : h("p.caution", {}, "Not in the collection, so not checked. That does not make it wrong."),
    cited.doubt && h("p.warning", {}, cited.doubt),
    warningsOf(cited),
    cited.held && h("div.actions", {}, shortlistButton(caseItem(cited.held))),
  );

function quotation(each, sources) {
  const source = sources.find(({ id }) => id === each.id) ?? { id: each.id, warnings: [] };
  const tone = { true: "sound", false: "treatment", null: "caution" }[each.found];
  return h(
    "li",
    {},
    h(`p.${tone}`, {}, VERDICTS[each.verdict]),
    each.caution && h("p.treatment", {}, each.caution),
    h("blockquote.drafted", {}, each.text),
    h("p.meta", {}, `Ascribed to ${each.case}`),
    each.differences.map((change) => h("p", {}, difference(change))),
    each.passage && [
      h(
        "p.meta",
        {},
        each.verdict === "not found" ? "Nearest, in " : "As printed in ",
        caseLink(source, { passages: [each.passage] }),
      ),
      warningsOf(source),
      passageOf(each.id, each.passage),
    ],
  );
}

function unascribed(spans, text) {
  const lines = wordsAt(text, spans).map((words) =>
    h("li", {}, h("blockquote.drafted", {}, words)),
  );
  const summary = `${count(spans.length, "other quotation")}, not checked: no case is given as the source`;
  return h("details", {}, h("summary.caution", {}, summary), h("ul.lines", {}, lines));
}

function difference({ draft, judgment }) {
  if (draft && judgment) return `The draft has “${draft}” for “${judgment}”.`;
  return draft ? `The draft adds “${draft}”.` : `The draft leaves out “${judgment}”.`;
}
