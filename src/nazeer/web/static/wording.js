// Dates, counts and names, as the page writes them.

import { DELEGATED, FIRST_ARTICLES } from "./acts.js"; // The server makes this from law/acts.py.

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const day = (date) => (date ? DAY.format(new Date(date)) : "date unknown");

/** When a case was decided. Of one without text, often only the year is known. */
export const decided = ({ date, year }) => (!date && year ? String(year) : day(date));

export const figure = (number) => number.toLocaleString("en-IN");

export const count = (number, noun, plural = `${noun}s`) =>
  `${figure(number)} ${number === 1 ? noun : plural}`;

export const size = (bytes) =>
  bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** Blank the characters that reorder the text around them. Offsets are kept. */
export const printable = (text) => text.replace(/\p{Bidi_Control}/gu, " ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A stored judgment has a `title`, and an authority a `name`. Both are written in one style. */
export function titleOf({ title, name, citations, id }) {
  const known = title ?? name ?? citations?.[0] ?? (id ? `Untitled (${id})` : "Unnamed case");
  const sides = printable(known).split(/ (?:v\.?|[Vv][Ss]\.?|[Vv]ersus|VERSUS) /);
  return title ? sides.map(uncapitalised).join(" v. ") : sides.join(" v. ");
}

/** A party's name, if it is all in capitals, with only its initials and acronyms left so. */
function uncapitalised(name) {
  if (/\p{Ll}/u.test(name) || !name.includes(" ")) return name;
  return name.replace(/(?<![.\p{L}])\p{Lu}{2,}/gu, (word, at) => {
    if (at && /^(AND|OF|THE|FOR|BY|THROUGH)$/.test(word)) return word.toLowerCase();
    const isAcronym = /^[^AEIOUY]+$|^(CBI|UOI|LIC|SBI|RBI|CIT|SEBI|ONGC|NHAI)$/.test(word);
    return isAcronym && !/^(LTD|PVT|SMT|MRS?|DR)$/.test(word) ? word : capital(word.toLowerCase());
  });
}

/** A label for a passage that is not the court's, and nothing for one that is. */
export function whose({ voice, author }) {
  const by = author ? ` by ${author}` : "";
  const labels = {
    concurrence: `From a concurring opinion${by}`,
    dissent: `From a dissent${by}`,
    counsel: "Counsel’s argument",
    "lower court": "The view of the court below",
    headnote: "From the reporter’s headnote",
    quoted: "Quoted in the judgment from another source",
    null: "It is not clear whose words these are",
  };
  return labels[voice] ?? "";
}

export function opinionOf({ kind, author }, { opinions }) {
  const majority = opinions.length > 1 ? "Majority opinion" : "Judgment";
  const names = { majority, concurrence: "Concurring opinion", dissent: "Dissent" };
  return `${names[kind] ?? "Opinion"}${author ? ` by ${author}` : ""}`;
}

/** A case under the name and citations that a text prints for it. */
export const asPrinted = (cited) => [cited.name, ...cited.citations].filter(Boolean).join(", ");

export function labelOf({ act, number, clause, heading }) {
  if (!number) return act ?? heading ?? "Unnamed provision";
  const isArticle = Object.entries(FIRST_ARTICLES).some(
    ([name, first]) => new RegExp(name).test(act ?? "") && parseInt(number, 10) >= first,
  );
  const own = act?.match(DELEGATED)?.[1];
  const kind = `${own ?? (isArticle ? "Article" : "Section")} `;
  const part = clause?.replace(/^(?!\()/, " ") ?? "";
  return `${/^\d/.test(number) ? kind : ""}${number}${part}${act ? `, ${act}` : ""}`;
}
