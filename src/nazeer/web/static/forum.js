// The court in which the user appears. It decides which cases are marked as binding.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { field, form } from "./forms.js";
import { collectionChanged, link } from "./navigation.js";

export const forumLink = ({ forum }) => [
  forum ? " Your forum: " : " ",
  link("#/library", { atForum: true }, forum ?? "Set your forum"),
];

export async function forumForm(canChange) {
  const { name } = await post("forum");
  const attributes = { placeholder: "Such as: Delhi High Court", disabled: !canChange };
  const court = field("The court in which you appear", "input", attributes, name);
  const said = h("p.meta", { role: "status" }, "Results then say which cases bind it.");
  const save = async () => {
    const now = await post("set-forum", { name: court.control.value.trim() || null });
    collectionChanged();
    court.control.value = now.name ?? "";
    fill(
      said,
      now.name ? `Results will say which cases bind this court: ${now.name}.` : "None is set.",
    );
  };
  const button = canChange && h("button", { type: "submit" }, "Set the forum");
  return form(save, h("h2", {}, "Your forum"), court.node, button, said);
}
