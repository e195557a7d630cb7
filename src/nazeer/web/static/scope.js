// What was searched. Warnings can come only from these judgments.

import { h } from "./dom.js";
import { count, day } from "./wording.js";

export const scopeOf = (answer) => [searched(answer.scope), notesOf(answer)];

export const searched = (scope, ...rest) =>
  h(
    "p.scope",
    {},
    `Searched ${count(scope.cases, "judgment")} and ${count(scope.statutes, "statute text")}`,
    scope.latest ? `; the latest judgment is of ${day(scope.latest)}.` : ".",
    " Later treatment outside this collection is not known.",
    scope.undated_left_out &&
      ` The date filter left out ${count(scope.undated_left_out, "undated judgment")}.`,
    rest,
  );

/** If `grave`, the first note says why the answer is of little use, and stands out. */
export const notesOf = ({ notes = [] }, grave = false) =>
  notes.map((note, at) => h(grave && !at ? "p.notice" : "p.caution", {}, note));
