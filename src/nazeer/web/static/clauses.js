// A provision's text, with each sub-section, clause and proviso on its own indented line.

import { h } from "./dom.js";

const MARKER = String.raw`\((?:\d{1,2}[A-Z]{0,2}|[a-z]{1,2}|[ivx]{1,5}[a-z]?|[A-Z])\)`;
const RIDER = String.raw`(?:Provided|Explanations?|Exceptions?|Illustrations?)\b`;
// Many copies run their clauses together. One begins only after a stop, unlike "clause (a)".
const BREAK = new RegExp(
  String.raw`\s*\n\s*|(?<=[.;:—–]|--|[,:] ?-|[;,] (?:or|and))\s+(?=${MARKER} |${RIDER})`,
);
const OPENING = new RegExp(String.raw`^(?:\d*\[)?(${MARKER})`);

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
        return { words, depth: open.length };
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
