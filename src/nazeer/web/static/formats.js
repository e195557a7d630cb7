// The formats in which a document can be saved.

import { h } from "./dom.js";

const FORMATS = { docx: "Save as Word", md: "Save as Markdown", csv: "Save as CSV" };

/** Submit buttons, each with its format as its value. */
export const saveButtons = () =>
  Object.entries(FORMATS).map(([value, label], at) =>
    h(at ? "button" : "button.primary", { type: "submit", value }, label),
  );
