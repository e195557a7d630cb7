// A judgment's text, with other voices set apart, citations as links, and passages marked.

import { fill, h } from "./dom.js";
import { caseLink, provisionLink } from "./links.js";
import { toggleQuotation } from "./shortlist.js";
import { byStart, lengthOf, marksOf, overlay } from "./spans.js";
import { verdictOf } from "./warnings.js";
import { count, labelOf, opinionOf, printable, titleOf } from "./wording.js";

const VOICES = {
  concurrence: "Concurring",
  dissent: "Dissent",
  counsel: "Counsel",
  "lower court": "Court below",
  headnote: "Headnote",
  quoted: "Quoted",
  null: "Speaker unclear",
};

export function judgmentText(judgment, passages) {
  const layers = layersOf(judgment, passages);
  const head = judgment.head.trim() && h("p.head", {}, overlay(judgment.head, 0, layers));
  const paragraphs = judgment.paragraphs.map(({ number, page, text, start, end }, at) => {
    const quote = {
      "data-quotes": judgment.id,
      "data-start": start,
      "data-end": end,
      "aria-pressed": "false",
      "aria-label": `Quote ${number ? `paragraph ${number}` : "this paragraph"} in the memo`,
      title: "Quote in the memo",
      onclick: () => toggleQuotation(judgment, passageAt(judgment, { number, page }, start, text)),
    };
    const words = h("p", { "data-paragraph": at }, overlay(text, start, layers));
    const isHere = (offset) => offset < end && offset >= (judgment.paragraphs[at - 1]?.end ?? 0);
    const opinion = judgment.opinions.length > 1 && judgment.opinions.find((o) => isHere(o.start));
    const quoted = judgment.much_quoted.filter(({ passage }) => isHere(passage.start));
    const times = Math.max(0, ...quoted.map((each) => each.quoted_by));
    const turns = page && page !== judgment.paragraphs[at - 1]?.page;
    return [
      opinion && h("h2", {}, opinionOf(opinion, judgment)),
      h(
        times ? "div.paragraph.much-quoted" : "div.paragraph",
        {},
        h("button.quote", quote),
        turns && h("div.meta", {}, `Page ${page}`),
        times && h("div.role", {}, `Quoted in ${count(times, "later judgment")}`),
        words,
      ),
    ];
  });
  return [head, paragraphs];
}

/** Mark one more of `passages`. Only its paragraphs are redrawn, as a judgment can be very long. */
export function addMark(judgment, article, passages, added) {
  const layers = layersOf(judgment, passages);
  judgment.paragraphs.forEach(({ text, start, end }, at) => {
    if (start < added.end && end > added.start)
      fill(article.querySelector(`[data-paragraph="${at}"]`), overlay(text, start, layers));
  });
}

function layersOf(judgment, passages) {
  const lit = [...passages].sort(byStart).map(({ start, end }) => ({
    start,
    end,
    wrap: (content) => h("span.lit", { "data-passage": start }, content),
  }));
  return [voicesIn(judgment), linksIn(judgment), lit, marksOf(passages)];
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
    return text.trim() ? [passageAt(judgment, paragraph, start, text)] : [];
  });
}

function passageAt(judgment, { number, page }, start, text) {
  const end = start + lengthOf(text);
  return { paragraph: number, page, text, start, end, voice: voiceIn(judgment, { start, end }) };
}

/** The voice of the most words in a span, leaving aside the court's unless it is the only one. */
export function voiceIn({ voices }, { start, end }) {
  const share = (each) => Math.min(each.end, end) - Math.max(each.start, start);
  const heard = voices.filter((each) => share(each) > 1).sort((a, b) => share(b) - share(a));
  return (heard.find((each) => each.voice !== "court") ?? heard[0])?.voice ?? null;
}

/** The style sheet writes each label, so that it is never selected or copied with the words. */
const voicesIn = ({ voices }) =>
  voices
    .filter(({ voice }) => voice !== "court")
    .map(({ voice, start, end }) => ({
      start,
      end,
      wrap: (content) =>
        h("span", { "data-voice": voice ?? "unclear", "data-label": VOICES[voice] }, content),
    }));

function linksIn({ cited, provisions }) {
  const over = ({ spans }, wrap) => spans.map(([start, end]) => ({ start, end, wrap }));
  return [
    ...cited
      .filter((each) => each.held ?? each.authority)
      .flatMap((each) => over(each, caseCitation(each.held ?? each.authority))),
    ...provisions.filter((each) => each.act).flatMap((each) => over(each, provisionCitation(each))),
  ].sort(byStart);
}

const caseCitation = (judgment) => (content) => {
  const link = caseLink(judgment, {}, content);
  const warnings = judgment.warnings.map(({ kind, quote }) => `Warning, ${kind}: “${quote}”`);
  link.title = printable([titleOf(judgment), ...warnings].join("\n"));
  if (warnings.length) link.dataset.warning = verdictOf(judgment.warnings[0]).toLowerCase();
  return link;
};

const provisionCitation = (provision) => (content) => {
  const link = provisionLink(provision, content);
  link.title = printable([labelOf(provision), provision.heading].filter(Boolean).join("\n"));
  return link;
};
