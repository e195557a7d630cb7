// Text with spans laid over it. The server's offsets count characters, where a JavaScript string
// counts UTF-16 units, so text is cut here and nowhere else.

import { h } from "./dom.js";

export const lengthOf = (text) => Array.from(text).length;

export function wordsAt(text, spans) {
  const characters = Array.from(text);
  return spans.map(([start, end]) => characters.slice(start, end).join(""));
}

/**
 * `text` begins at the offset `start`. A layer is a list of `{start, end, wrap}` in order of
 * start; the first layer's elements hold those of the rest.
 */
export function overlay(text, start, layers) {
  const characters = Array.from(text);
  const cut = (from, to, depth) => {
    if (from >= to) return [];
    if (depth === layers.length) return characters.slice(from - start, to - start).join("");
    const pieces = [];
    let at = from;
    for (const span of layers[depth]) {
      if (span.start >= to) break;
      if (span.end <= at) continue;
      const [first, last] = [Math.max(span.start, at), Math.min(span.end, to)];
      pieces.push(cut(at, first, depth + 1), span.wrap(cut(first, last, depth + 1)));
      at = last;
    }
    return [pieces, cut(at, to, depth + 1)];
  };
  return cut(start, start + characters.length, 0);
}

export const byStart = (first, second) => first.start - second.start;

/** The layer of the words that matched in some passages. */
export const marksOf = (passages) =>
  passages
    .flatMap(({ start, marks = [] }) =>
      marks.map(([from, to]) => ({ start: start + from, end: start + to, wrap: marked })),
    )
    .sort(byStart);

const marked = (content) => h("mark", {}, content);
