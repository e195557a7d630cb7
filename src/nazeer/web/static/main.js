// Starting the page.

import { checkView } from "./check.js";
import { reveal } from "./dom.js";
import { acceptDrops } from "./dropping.js";
import { findView } from "./find.js";
import { hasUnsent } from "./job.js";
import { libraryView } from "./library.js";
import { isSaving, watchMatter } from "./matter.js";
import { following, go, resume, start } from "./navigation.js";
import { provisionView } from "./provision.js";
import { documentView } from "./reader.js";
import { hasUnsaved } from "./saved-field.js";
import { searchView } from "./search.js";
import { refresh, viewShown } from "./shortlist.js";
import { shortlistView } from "./shortlist-view.js";
import { takeToken } from "./token.js";

const sections = [...document.querySelectorAll("nav a")];
for (const link of [...sections, document.getElementById("matter")])
  link.addEventListener(
    "click",
    following(() => resume(link.hash)),
  );
document.getElementById("brand").addEventListener(
  "click",
  following(() => go("#/search")),
);
document
  .getElementById("skip")
  .addEventListener("click", () => reveal(document.querySelector("main")));

addEventListener("viewshown", ({ detail }) => {
  for (const link of sections) link.ariaCurrent = link.hash === `#/${detail}` ? "page" : null;
  viewShown(detail);
});
addEventListener("matterchanged", refresh);
addEventListener("beforeunload", (event) => {
  if (hasUnsent() || hasUnsaved() || isSaving()) event.preventDefault();
});

takeToken();
addEventListener("popstate", takeToken); // The link was pasted into a tab that was already open.
acceptDrops();
watchMatter();
start({
  search: searchView,
  find: findView,
  check: checkView,
  shortlist: shortlistView,
  library: libraryView,
  document: documentView,
  provision: provisionView,
});
