// Saving the list of authorities of a draft.

import { download } from "./api.js";
import { announce, h, save } from "./dom.js";
import { saveButtons } from "./formats.js";
import { form } from "./forms.js";

export function draftList(text) {
  const write = async ({ submitter: { value: format } }) => {
    save(await download("list-of-authorities", { text, format }), `authorities.${format}`);
    announce("The list has been saved.");
  };
  return form(
    write,
    h("h2", {}, "List of authorities"),
    h("p.meta", {}, "The cases and provisions that the draft cites, with where it cites them."),
    h("div.controls", {}, saveButtons()),
  );
}
