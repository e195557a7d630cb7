// The form from which the memo is saved.

import { announce, h, save } from "./dom.js";
import { saveButtons } from "./formats.js";
import { field, form } from "./forms.js";
import { matter, memoOf } from "./matter.js";
import { saveAll, savedField } from "./saved-field.js";
import { factsSearched } from "./shortlist.js";

const FACTS = "The facts, as the memo will state them";

/** What was typed as the unnamed shortlist's facts. It goes when that list is emptied or left. */
let typed = null;
addEventListener("matterchanged", () => matter.items.length || (typed = null));

export function memoForm() {
  const title = savedField(
    "Title",
    "input",
    { placeholder: "Note of authorities", maxlength: 1000 },
    (shown) => shown.title,
    (text) => ({ do: "title", text }),
  );
  const facts = matter.id ? keptFacts() : passingFacts();
  const write = async ({ submitter }) => {
    const format = submitter?.value ?? "docx";
    await saveAll();
    save(await memoOf(format, matter.id ? null : facts.control.value), `memo.${format}`);
    announce("The memo has been saved.");
  };
  const node = form(
    write,
    h("h2", {}, "Memo"),
    [title.node, facts.node, h("div.controls", {}, saveButtons())],
    h(
      "p.meta",
      {},
      "To quote other words, open the case and select them, or press + by a paragraph.",
    ),
  );
  const follow = () => {
    title.follow();
    facts.follow();
    node.hidden = !matter.id && !matter.items.length;
  };
  const useFacts = (text) => {
    facts.control.value = text;
    facts.control.dispatchEvent(new Event("input"));
    facts.control.focus();
  };
  return { node, follow, useFacts, facts: () => facts.control.value };
}

const keptFacts = () =>
  savedField(
    FACTS,
    "textarea",
    { rows: 8 },
    (shown) => shown.facts,
    (text, was) => ({ do: "facts", text, was }),
  );

function passingFacts() {
  const { control, node } = field(FACTS, "textarea", { rows: 8 });
  control.addEventListener("input", () => (typed = control.value));
  const follow = () => typed === control.value || (control.value = typed ?? factsSearched());
  return { control, node, follow };
}
