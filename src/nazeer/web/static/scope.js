// What was searched. Warnings can come only from these judgments.

import { h } from "./dom.js";
import { count, day } from "./wording.js";

export const scopeOf = ({ scope, notes = [] }) => [
  h(
    "p.scope",
    {},
    `Searched ${count(scope.cases, "judgment")} and ${count(scope.statutes, "statute text")}`,
    scope.latest ? `; the latest judgment is of ${day(scope.latest)}.` : ".",
    " Later treatment outside this collection is not known.",
    scope.undated_left_out &&
      ` The date filter left out ${count(scope.undated_left_out, "undated judgment")}.`,
  ),
  notes.map((note) => h("p.caution", {}, note)),
];
