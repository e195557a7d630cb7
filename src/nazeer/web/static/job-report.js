// What an add or a fetch did, with each file that it could not use.

import { h } from "./dom.js";
import { count } from "./wording.js";

const MOST_LISTED = 200;

export function outcomeOf({ state, report, notes, error }) {
  if (error) return h("p.error", {}, error);
  if (state === "stopped")
    return h("p", {}, "Stopped. What was added is kept. Start again to resume.");
  if (state === "idle") return h("p.error", {}, "The server was restarted. Start again to resume.");
  return [report && reportOf(report), notes.map((note) => h("p.meta", {}, note))];
}

function reportOf(report) {
  const { added, updated, removed, unchanged, renamed, skipped, duplicates, incomplete } = report;
  const others = { updated, removed, "already stored": unchanged, skipped: skipped.length };
  const rest = Object.entries(others).map(([word, number]) => number && `, ${number} ${word}`);
  const lines = [
    ...skipped.map(({ source, cause }) => `Skipped ${source}: ${cause}`),
    ...incomplete.map(({ source, cause }) => `${source}: ${cause}`),
    ...duplicates.map(({ source, id }) => `${source}: its text is already stored, as ${id}`),
    ...renamed.map(
      ({ source, wanted, id }) => `${source}: the id ${wanted} is taken, so this is ${id}`,
    ),
  ];
  const listed = lines.slice(0, MOST_LISTED).map((line) => h("li", {}, line));
  return [
    h("p.tally", {}, `Added ${count(added, "document")}`, rest, "."),
    listed.length && h("ul", {}, listed),
    lines.length > MOST_LISTED && h("p", {}, `And ${lines.length - MOST_LISTED} more.`),
  ];
}
