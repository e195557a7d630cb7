// The first screen, while the collection is empty: what Nazeer does, and one way to start.

import { get } from "./api.js";
import { h } from "./dom.js";
import { jobPanel, resumeJob } from "./job.js";
import { link } from "./navigation.js";
import { otherSets, starterSet, wordsModel } from "./public-sets.js";
import { uploadForm } from "./upload.js";

const USES = {
  "Find authorities.": "Describe the facts, and get the cases and sections that courts rely on.",
  "See how a case stands.": "Read what it held, who followed it, and who has overruled it.",
  "Check a draft.": "Have each citation and quotation compared with the judgments.",
};

export function welcomeView(status) {
  const progress = h("div");
  const ready = h("p.tally", { hidden: true }, link("#/search", {}, "Start searching"));
  const node = h(
    "div.narrow.welcome",
    {},
    h("h1", {}, "Research Indian case law on your own computer"),
    h(
      "ul",
      {},
      Object.entries(USES).map(([use, how]) => h("li", {}, h("strong", {}, use), ` ${how}`)),
    ),
    h("p", {}, "Every passage is quoted from a judgment. Nothing that you type is sent elsewhere."),
    status.can_add
      ? [
          h("h2", {}, "To begin, give it some judgments"),
          starterSet("button.primary"),
          [progress, ready],
          h("h2", {}, "Or use your own"),
          uploadForm(),
          wordsModel(),
          h("details", {}, h("summary", {}, "Other downloads"), otherSets()),
        ]
      : h("p.notice", {}, "It has no judgments yet. Whoever runs this server can add some."),
  );
  const changed = async () => {
    const now = await get("status");
    ready.hidden = !now.cases && !now.statutes;
  };
  const shown = () => {
    progress.append(jobPanel);
    resumeJob().catch(() => {}); // the next request will say what is wrong
  };
  return { title: "Welcome", node, shown, changed, fresh: true };
}
