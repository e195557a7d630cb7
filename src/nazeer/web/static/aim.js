// Which passages a link opens the reader at. An aim has any of: `passages`, and the `first` of them
// to show, or `top` to only mark them; `words`, to look for; `cites`, the id or key of a case that
// it cites; `provisions`, which it applies.

import { lengthOf } from "./spans.js";

/** An aim as a link's query, so that it survives a new tab. No words go into an address. */
export function queryOf({ passages = [], first, top, cites, provisions = [] }) {
  const ordered = first ? [first, ...passages.filter((each) => each !== first)] : passages;
  const query = new URLSearchParams([
    ...ordered.map(({ start, end }) => ["at", `${start}-${end}`]),
    ...provisions.map(({ act, number }) => ["provision", `${number}|${act}`]),
    ...(cites ? [["cites", cites]] : []),
    ...(top && ordered.length ? [["top", "1"]] : []),
  ]).toString();
  return query && `?${query}`;
}

export function aimIn(query) {
  const passages = query
    .getAll("at")
    .map((span) => span.split("-").map(Number))
    .filter(([start, end]) => start < end)
    .map(([start, end]) => ({ start, end }));
  return {
    passages: passages.length ? passages : undefined,
    top: query.has("top"),
    cites: query.get("cites"),
    provisions: query.getAll("provision").map(provisionIn),
  };
}

export function provisionIn(name) {
  const [number, ...act] = name.split("|");
  return { number, act: act.join("|") };
}

export function passagesAimedAt(judgment, { passages, words, cites, provisions }) {
  if (passages) return passages;
  const paragraph = words && judgment.paragraphs.find(({ text }) => text.includes(words));
  if (paragraph) {
    const start =
      paragraph.start + lengthOf(paragraph.text.slice(0, paragraph.text.indexOf(words)));
    return [{ start, end: start + lengthOf(words) }];
  }
  if (cites) {
    const isMeant = ({ id, authority }) => id === cites || authority?.key === cites;
    return judgment.cited.filter(isMeant).map((each) => each.passage);
  }
  return judgment.provisions
    .filter((own) =>
      provisions?.some(({ act, number }) => own.act === act && own.number === number),
    )
    .flatMap((each) => each.spans.map(([start, end]) => ({ start, end })));
}
