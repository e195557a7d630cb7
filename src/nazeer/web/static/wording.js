// Dates, counts and names, as the page writes them.

import { FIRST_ARTICLES } from "./acts.js"; // The server makes this from law/acts.py.

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const day = (date) => (date ? DAY.format(new Date(date)) : "date unknown");

export const count = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en-IN")} ${number === 1 ? noun : plural}`;

export const size = (bytes) =>
  bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** Blank the characters that reorder the text around them. Offsets are kept. */
export const printable = (text) => text.replace(/\p{Bidi_Control}/gu, " ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const titleOf = (judgment) => printable(judgment.title ?? `Untitled (${judgment.id})`);

/** A case under the name and citations that a text prints for it. */
export const asPrinted = (cited) => [cited.name, ...cited.citations].filter(Boolean).join(", ");

export function labelOf({ act, number, clause, heading }) {
  if (!number) return act ?? heading ?? "Unnamed provision";
  const isArticle = Object.entries(FIRST_ARTICLES).some(
    ([name, first]) => new RegExp(name).test(act ?? "") && parseInt(number, 10) >= first,
  );
  const kind = isArticle ? "Article " : "Section ";
  const part = clause?.replace(/^(?!\()/, " ") ?? "";
  return `${/^\d/.test(number) ? kind : ""}${number}${part}${act ? `, ${act}` : ""}`;
}
