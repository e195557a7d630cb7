// The view that checks a draft's citations and quotations.

import { download, post } from "./api.js";
import { caseCard } from "./case-card.js";
import { particulars, tag } from "./cases.js";
import { announce, h, save } from "./dom.js";
import { draftList } from "./draft-list.js";
import { attempt, errorLine, questionForm, revealResults, submit } from "./forms.js";
import { caseLink } from "./links.js";
import { passageOf } from "./passages.js";
import { provisionCard, provisionLine } from "./provisions.js";
import { notesOf } from "./scope.js";
import { caseItem, shortlistButton } from "./shortlist.js";
import { overlay } from "./spans.js";
import { textBox } from "./text-box.js";
import { warningsOf } from "./warnings.js";
import { asPrinted, capital, labelOf } from "./wording.js";

const HINT = "Paste a petition, opinion or note. Or drop a PDF or Word file here.";
const VERDICTS = {
  exact: "Exact",
  repunctuated: "The same words, punctuated differently",
  abridged: "Found, with marked omissions or insertions",
  altered: "Altered",
  elsewhere: "Not in the case cited, but in another",
  "not found": "Not found in the case cited",
  "not held": "Not checked, as the case's text is not in the collection",
};
const STATUSES = {
  verified: ["Verified", "firm"],
  attested: ["Attested", "firm"],
  conflict: ["In conflict", "adverse"],
  unverified: ["Unverified", "absent"],
};
const LEVELS = { correct: "To correct", confirm: "To confirm", unchecked: "Not checked" };

export function checkView(_, { text, checked, sources, file }) {
  const box = textBox("The draft", HINT, text);
  const run = async () => {
    const draft = box.control.value;
    const opened = box.file() ?? (draft === text ? file : null);
    const result = await post("check", { text: draft });
    const ids = [...new Set(result.quotations.map((each) => each.id).filter(Boolean))];
    const { cases } = await post("graph", { ids });
    return { text: draft, checked: result, sources: cases, file: opened };
  };
  const node = h(
    checked ? "div" : "div.narrow",
    {},
    h("h1", {}, "Check a draft"),
    questionForm("#/check", run, box.node, h("div.controls", {}, submit("Check"), box.chooser)),
    checked && report(checked, sources, file, text),
  );
  const opened = () => (checked ? revealResults(node.lastChild) : box.control.focus());
  return { title: "Check a draft", node, opened };
}

function report(checked, sources, file, text) {
  const { cases, quotations, provisions, problems } = checked;
  const [outcome, tally, limits] = checked.summary;
  const part = (title, tag, items) => items.length && [h("h2", {}, title), h(tag, {}, items)];
  const found = [...problems, ...checked.unchecked];
  const reason = "Its text is like the draft";
  return h(
    "div.results",
    {},
    h(
      checked.clear ? "div.verdict.clear" : "div.verdict",
      {},
      h("p.tally", {}, outcome),
      h("p", {}, tally),
      h("p.meta", {}, limits),
      problems.length && /\.docx$/i.test(file?.name) && commentsButton(file),
    ),
    Object.entries(LEVELS).map(([level, title]) =>
      part(
        title,
        `ol.problems.${level}`,
        found.filter((each) => each.level === level).map(problem),
      ),
    ),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        part("Cases cited", "ul.lines", cases.map(citedCase)),
        (cases.length || provisions.length) && draftList(text),
        part(
          "Quotations",
          "ul.lines",
          quotations.map((each) => quotation(each, sources)),
        ),
        part(
          "Cases not cited",
          "ol.cards",
          checked.missed_authorities.map((each) => caseCard(each, { reason })),
        ),
      ),
      h(
        "div",
        {},
        part("Provisions cited", "ul.lines", provisions.map(citedProvision)),
        part(
          "Provisions not cited",
          "ol.cards",
          checked.missed_provisions.map((each) => provisionCard(each)),
        ),
      ),
    ),
    notesOf(checked),
  );
}

/** A button whose failure shows beside it. */
function action(label, act) {
  const [button, error] = [h("button", {}, label), errorLine()];
  const node = h("div.actions", {}, button, error);
  button.addEventListener(
    "click",
    attempt(node, error, () => act(button)),
  );
  return node;
}

const commentsButton = (file) =>
  action("Download my Word file with comments", async () => {
    const body = new FormData();
    body.append("file", file);
    save(await download("comments", body), file.name.replace(/\.docx$/i, "-checked.docx"));
  });

const copyButton = (words) =>
  action("Copy", async (button) => {
    await navigator.clipboard.writeText(words);
    button.textContent = "Copied";
    announce("Copied.");
  });

function problem({ place, text, marks, message, correction, correction_marks, source, passage }) {
  return h(
    "li",
    {},
    h("p.meta", {}, capital(place)),
    h("blockquote", {}, withMarks(text, marks, "del")),
    h("p", {}, message, source && !passage && [" ", caseLink({ id: source }, {}, "Open it")]),
    correction &&
      h(
        "div.correction",
        {},
        h("blockquote", {}, withMarks(correction, correction_marks, "mark")),
        copyButton(correction),
      ),
    passage &&
      (correction
        ? h("p", {}, caseLink({ id: source }, { passages: [passage] }, "Read it in its source"))
        : passageOf(source, passage)),
  );
}

function withMarks(text, marks, name) {
  const wrap = (content) => h(name, {}, content);
  return overlay(text, 0, [marks.map(([start, end]) => ({ start, end, wrap }))]);
}

function citedCase(cited) {
  const known = cited.held ?? cited.authority;
  const where = cited.held ? "In the collection: " : "Its text is not here. It is known as ";
  return h(
    "li",
    {},
    h("p", {}, h("strong", {}, asPrinted(cited)), tag(...STATUSES[cited.status])),
    known && [h("p", {}, where, caseLink(known)), particulars(known)],
    warningsOf(cited),
    known && h("div.actions", {}, shortlistButton(caseItem(known))),
  );
}

const citedProvision = (each) =>
  each.status === "conflict"
    ? h("li", {}, h("p", {}, labelOf(each), tag(...STATUSES.conflict)))
    : provisionLine(each);

function quotation(each, sources) {
  const source = sources.find(({ id }) => id === each.id) ?? { id: each.id, warnings: [] };
  const tone = each.caution
    ? "treatment"
    : { true: "sound", false: "treatment", null: "caution" }[each.found];
  const leftOut = each.verdict === "abridged" ? each.differences.filter((x) => x.judgment) : [];
  return h(
    "li",
    {},
    h(`p.${tone}`, {}, VERDICTS[each.verdict], each.caution && ", but not the court's own words"),
    h("blockquote.drafted", {}, each.text),
    h("p.meta", {}, `Ascribed to ${each.case}`),
    leftOut.map(({ judgment }) => h("p", {}, `The draft leaves out “${judgment}”.`)),
    each.found &&
      each.cited !== null && [
        h(
          "p.meta",
          {},
          each.secondhand ? "As quoted in " : "As printed in ",
          caseLink(source, { passages: [each.passage] }),
        ),
        passageOf(each.id, each.passage),
      ],
  );
}
