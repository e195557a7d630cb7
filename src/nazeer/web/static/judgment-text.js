// A judgment's text, with citations as links, passages marked, and ways to quote it.

import { h } from "./dom.js";
import { caseLink, provisionLink } from "./links.js";
import { toggleQuotation } from "./shortlist.js";
import { byStart, lengthOf, marksOf, overlay } from "./spans.js";
import { labelOf, printable, titleOf } from "./wording.js";

export function judgmentText(judgment, passages) {
  const lit = [...passages].sort(byStart).map(({ start, end }) => ({
    start,
    end,
    wrap: (content) => h("span.lit", { "data-passage": start }, content),
  }));
  const layers = [linksIn(judgment), lit, marksOf(passages)];
  const head = judgment.head.trim() && h("p.head", {}, overlay(judgment.head, 0, layers));
  const paragraphs = judgment.paragraphs.map(({ number, text, start, end }, at) => {
    const quote = {
      "data-quotes": judgment.id,
      "data-start": start,
      "data-end": end,
      "aria-pressed": "false",
      "aria-label": `Quote ${number ? `paragraph ${number}` : "this paragraph"} in the memo`,
      title: "Quote in the memo",
      onclick: () => toggleQuotation(judgment, { paragraph: number, text, start, end }),
    };
    const words = h("p", { "data-paragraph": at }, overlay(text, start, layers));
    return h("div.paragraph", {}, h("button.quote", quote), words);
  });
  return [head, paragraphs];
}

/** The selected words, as one passage for each paragraph that they touch. */
export function selectedPassages(judgment, article) {
  const selection = getSelection();
  if (selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  const touched = [...article.querySelectorAll("[data-paragraph]")].filter((element) =>
    range.intersectsNode(element),
  );
  return touched.flatMap((element) => {
    const paragraph = judgment.paragraphs[element.dataset.paragraph];
    const upTo = (node, offset, otherwise) => {
      if (!element.contains(node)) return otherwise;
      const part = document.createRange();
      part.setStart(element, 0);
      part.setEnd(node, offset);
      return part.toString().length;
    };
    const from = upTo(range.startContainer, range.startOffset, 0);
    const to = upTo(range.endContainer, range.endOffset, paragraph.text.length);
    const text = paragraph.text.slice(from, to);
    const start = paragraph.start + lengthOf(paragraph.text.slice(0, from));
    const passage = { paragraph: paragraph.number, text, start, end: start + lengthOf(text) };
    return text.trim() ? [passage] : [];
  });
}

function linksIn({ cited, provisions }) {
  const over = ({ spans }, wrap) => spans.map(([start, end]) => ({ start, end, wrap }));
  return [
    ...cited.filter((each) => each.held).flatMap((each) => over(each, caseCitation(each.held))),
    ...provisions.filter((each) => each.act).flatMap((each) => over(each, provisionCitation(each))),
  ].sort(byStart);
}

const caseCitation = (judgment) => (content) => {
  const link = caseLink(judgment, {}, content);
  const warnings = judgment.warnings.map(({ kind, quote }) => `Warning, ${kind}: “${quote}”`);
  link.title = printable([titleOf(judgment), ...warnings].join("\n"));
  if (warnings.length) link.dataset.warning = judgment.warnings[0].kind;
  return link;
};

const provisionCitation = (provision) => (content) => {
  const link = provisionLink(provision, content);
  link.title = printable([labelOf(provision), provision.heading].filter(Boolean).join("\n"));
  return link;
};
