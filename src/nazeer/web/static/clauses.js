// A provision's text, with each sub-section, clause and proviso on its own indented line.

import { h } from "./dom.js";

const MARKER = String.raw`\((?:\d{1,2}[A-Z]{0,2}|[a-z]{1,2}|[ivx]{1,5}[a-z]?|[A-Z])\)`;
const RIDER = String.raw`(?:Provided|Explanations?|Exceptions?|Illustrations?)\b`;
// Footnote numbers and the bracket of an amendment can stand before a marker.
const NOTES = String.raw`(?:\d{1,2} ?|\* ?|\[){0,6}`;
const STOP = String.raw`(?:[.;:—–-]\]?|[;,]\]?(?: \d{1,2})? (?:or|and))`;
// Many copies run their clauses together. One begins only after a stop, unlike "clause (a)".
// Others wrap their lines, so a line without a marker is a new one only after a stop or a comma.
const BREAK = new RegExp(
  String.raw`(?<=${STOP})\s+(?=${NOTES}(?:${MARKER} |${RIDER}))|(?<=${STOP}|,) *\n\s*` +
    String.raw`|(?<!(?:clause|section|rule)s?|\) (?:and|or|to)) *\n\s*(?=${NOTES}${MARKER} |${RIDER})`,
);
const OPENING = new RegExp(`^${NOTES}(${MARKER})`);

export function enactment(text) {
  const lines = clausesOf(text).map(({ words, depth }) => {
    const line = h("p", {}, words);
    line.style.setProperty("--depth", depth);
    return line;
  });
  return h("div.enactment", {}, lines);
}

/** A way of numbering goes one step deeper when it first appears, and returns when it recurs. */
export function clausesOf(text) {
  const open = [];
  return text
    .trim()
    .split(BREAK)
    .map((words) => {
      const marker = words.match(OPENING)?.[1].slice(1, -1);
      if (!marker) {
        // A proviso or closing words end a list of clauses, but not their sub-section.
        open.length = open[0]?.style === "figure" ? 1 : 0;
        // Some copies have lost their markers. Their clauses still begin in lower case.
        return { words, depth: open.length || Number(/^\p{Ll}/u.test(words)) };
      }
      const style = styleOf(marker, open);
      const level = open.findIndex((each) => each.style === style);
      if (level >= 0) open.length = level;
      return { words, depth: open.push({ style, marker }) };
    });
}

function styleOf(marker, open) {
  if (/^\d/.test(marker)) return "figure";
  if (/^[A-Z]/.test(marker)) return "capital";
  const letter = open.find((each) => each.style === "letter")?.marker;
  const isNextLetter = marker.length === 1 && marker.charCodeAt(0) - letter?.charCodeAt(0) === 1;
  return /^[ivx]/.test(marker) && !isNextLetter ? "roman" : "letter";
}
