// The view of what is in the collection, with ways to add to it.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { field, form, submit } from "./forms.js";
import { jobPanel } from "./job.js";
import { link } from "./navigation.js";
import { count, day, size } from "./wording.js";

export async function collectionView() {
  const [status, job] = await Promise.all([get("status"), get("job")]);
  const [heading, summary, ways] = [h("h1"), h("div"), h("fieldset.ways")];
  const describe = (now) => {
    heading.textContent = now.cases || now.statutes ? "Collection" : "Start with some judgments";
    fill(summary, overview(now));
  };
  const panel = jobPanel(async () => {
    ways.disabled = false;
    describe(await get("status"));
  });
  const follow = (start, stage) => {
    ways.disabled = true;
    return panel.follow(start, stage);
  };
  describe(status);
  fill(ways, uploadForm(follow), h("div", {}, publicSets(follow)));
  if (job.state === "running") follow(job);
  const closed = h("p.meta", {}, "This server is read-only. Whoever runs it can add judgments.");
  const node = h("div.narrow", {}, heading, summary, status.can_add ? [panel.node, ways] : closed);
  return { title: "Collection", node, fresh: true };
}

function overview(status) {
  if (!status.cases && !status.statutes) {
    return h("p", {}, "The collection is empty. Add your own files, or fetch a public set.");
  }
  const courts = Object.entries(status.courts).slice(0, 8);
  return [
    h(
      "p.tally",
      {},
      `${count(status.cases, "judgment")} and ${count(status.statutes, "statute text")}. `,
      link("#/search", {}, "Search them"),
    ),
    h(
      "p.meta",
      {},
      status.latest && `From ${day(status.earliest)} to ${day(status.latest)}. `,
      status.undated && `${status.undated} undated. `,
      `${count(status.links, "citation")} between them.`,
    ),
    h(
      "p.meta",
      {},
      courts.map(([court, number]) => `${court}: ${count(number, "judgment")}`).join(" · "),
    ),
  ];
}

function uploadForm(follow) {
  const files = field("Files", "input", { type: "file", name: "files", multiple: true });
  const kind = field("They are", "select", { name: "kind" });
  const kinds = { "": "Whatever they appear to be", cases: "Judgments", statutes: "Statutes" };
  fill(
    kind.control,
    Object.entries(kinds).map(([value, name]) => h("option", { value }, name)),
  );
  const act = field("For a bare Act, its name", "input", { name: "act" });
  const metadata = field("Titles, courts and dates (CSV)", "input", {
    type: "file",
    name: "metadata",
  });
  const send = async () => {
    if (!files.control.files.length) throw new Error("Choose some files first.");
    const start = post("add", new FormData(node));
    await follow(start, "Uploading");
    await start.then(() => node.reset()).catch(() => {}); // the panel has said why
  };
  const node = form(
    send,
    h("h2", {}, "Add your own files"),
    h("p.meta", {}, "PDF, Word, HTML, text, records or a zip of them. Drop them here, or choose."),
    files.node,
    h("details", {}, h("summary", {}, "Options"), kind.node, act.node, metadata.node),
    h("div.controls", {}, submit("Add the files")),
  );
  node.classList.add("takes-files");
  node.addEventListener("filesdropped", ({ detail }) => {
    const chosen = new DataTransfer();
    for (const file of detail) chosen.items.add(file);
    files.control.files = chosen.files;
    node.requestSubmit();
  });
  return node;
}

function publicSets(follow) {
  const start = (asked) => follow(post("fetch", asked));
  const offer = (about, source, label) =>
    h("div.offer", {}, h("p", {}, about), h("button", { onclick: () => start({ source }) }, label));
  const years = field("Years", "input", { placeholder: "2024, or 2020-2024", required: true });
  const quote = h("div", { role: "status" });
  const plan = async () => {
    const asked = { years: years.control.value };
    const found = await post("plan", asked);
    const missing = found.missing_years.length && ` Nothing for ${found.missing_years.join(", ")}.`;
    const onclick = () => fill(quote) && start({ source: "supreme-court", ...asked });
    const said = found.size
      ? `${count(found.judgments, "judgment")}, ${size(found.size)} to download.`
      : "The collection already has these years.";
    fill(
      quote,
      h("p", {}, said, missing),
      found.size && h("button.primary", { onclick }, "Download"),
    );
  };
  const reports = h("p", {}, "The Supreme Court’s reports from 1950, by year (CC BY 4.0).");
  return [
    h("h2", {}, "Fetch a public set"),
    offer(
      "AILA 2019: 2,914 Supreme Court judgments and 197 statute texts (20 MB, CC BY 4.0).",
      "aila",
      "Fetch AILA",
    ),
    h(
      "div.offer",
      {},
      form(plan, reports, years.node, h("button", { type: "submit" }, "See the size"), quote),
    ),
    offer(
      "The encoder, which helps with everyday wording (23 MB). Either set brings it too.",
      "model",
      "Fetch the encoder",
    ),
  ];
}
