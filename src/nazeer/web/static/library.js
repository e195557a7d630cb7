// The view of what is in the collection, with ways to add to it, correct it and take from it.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { forumForm } from "./forum.js";
import { jobPanel, resumeJob } from "./job.js";
import { shelves } from "./library-list.js";
import { otherSets, starterSet } from "./public-sets.js";
import { uploadForm } from "./upload.js";
import { welcomeView } from "./welcome.js";
import { count, day } from "./wording.js";

export async function libraryView() {
  const status = await get("status");
  if (!status.cases && !status.statutes) return welcomeView(status);
  const [summary, progress, error] = [h("p.meta"), h("div"), errorLine()];
  const stored = shelves(status.can_add);
  const downloads = [h("summary", {}, "Download public judgments"), starterSet(), otherSets()];
  const node = h(
    "div.library",
    {},
    h("h1", {}, "Library"),
    [summary, error, progress],
    h(
      "div.columns",
      {},
      h(
        "section.adding",
        {},
        h("h2", {}, "Add"),
        status.can_add
          ? [uploadForm(), h("details", {}, downloads)]
          : h("p.meta", {}, "This server is read-only. Whoever runs it can add judgments."),
      ),
      h("section.stored", {}, h("h2", {}, "Stored"), stored.documents),
      h("section", {}, stored.groups, await forumForm(status.can_add)),
    ),
  );
  const changed = attempt(h("div"), error, async () => {
    const now = await get("status");
    fill(summary, overview(now));
    await Promise.all([stored.refresh(now), resumeJob()]);
  });
  const shown = () => {
    progress.append(jobPanel);
    changed();
  };
  return { title: "Library", node, shown, changed };
}

const overview = (status) => [
  `${count(status.cases, "judgment")}`,
  status.latest && `, from ${day(status.earliest)} to ${day(status.latest)},`,
  ` and ${count(status.statutes, "statute text")}.`,
];
