// The view of what is in the collection, with ways to add to it, correct it and take from it.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { errorLine } from "./forms.js";
import { forumForm } from "./forum.js";
import { jobPanel, resumeJob } from "./job.js";
import { shelves } from "./library-list.js";
import { otherSets, starterSet, updateOffer, wordsModel } from "./public-sets.js";
import { uploadForm } from "./upload.js";
import { welcomeView } from "./welcome.js";
import { count, day } from "./wording.js";

export async function libraryView(_, { atForum }) {
  const status = await get("status");
  if (!status.cases && !status.statutes) return welcomeView(status);
  const [summary, progress, error] = [h("p.meta"), h("div"), errorLine()];
  const stored = shelves(status.can_add);
  const forum = await forumForm(status.can_add);
  const downloads = [
    h("summary", {}, "Download judgments and models"),
    updateOffer(),
    starterSet(),
    otherSets(),
    wordsModel(),
  ];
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
      h("section", {}, forum, stored.groups),
    ),
  );
  const refresh = async () => {
    const now = await get("status");
    fill(summary, overview(now));
    await Promise.all([stored.refresh(now), resumeJob()]);
  };
  const changed = () =>
    refresh().then(
      () => fill(error),
      (failure) => fill(error, failure.message),
    );
  const shown = () => {
    progress.append(jobPanel);
    changed();
  };
  const opened = () => atForum && forum.querySelector("input").focus();
  return { title: "Library", node, shown, opened, changed };
}

const overview = (status) => [
  `${count(status.cases, "judgment")}`,
  status.latest && `, from ${day(status.earliest)} to ${day(status.latest)},`,
  ` and ${count(status.statutes, "statute text")}.`,
];
