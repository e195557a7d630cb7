// The public sets that can be downloaded, each with its size stated first.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { field, form } from "./forms.js";
import { enqueue } from "./job.js";
import { count, size } from "./wording.js";

const download = (asked) => enqueue(() => post("fetch", asked));

function offer(about, source, label, button = "button") {
  const onclick = async ({ target }) => {
    target.disabled = true;
    await download({ source });
    target.disabled = false;
  };
  return h("div.offer", {}, h("p", {}, about), h(button, { onclick }, label));
}

export const starterSet = (button) =>
  offer(
    "2,914 Supreme Court judgments and 197 much-cited sections (AILA 2019, CC BY 4.0). " +
      "It is 20 MB, with 23 MB more that helps Nazeer understand everyday words.",
    "aila",
    "Download the starter set",
    button,
  );

export const wordsModel = () =>
  offer(
    "A language model (23 MB) helps Nazeer understand everyday words. " +
      "It comes with any judgments that you download, but not with your own.",
    "model",
    "Download the model",
  );

export const otherSets = () => [
  supremeCourt(),
  highCourt(),
  offer(
    "The Supreme Court’s register: the name, date and citation of each reported judgment, " +
      "without its text (a few MB). It lets a draft’s citations be checked.",
    "register",
    "Download the register",
  ),
  offer("The model for Hindi in Devanagari (480 MB).", "hindi", "Download the Hindi model"),
];

export const updateOffer = () =>
  sizedOffer(
    "Get what has been published since, for the courts and years that you downloaded.",
    "update",
    {},
    ["Look for new judgments", "Bring up to date"],
  );

const yearsField = (label) =>
  field(label, "input", { placeholder: "2024, or 2020-2024", required: true });

const supremeCourt = () =>
  sizedOffer(
    "The Supreme Court’s reported judgments from 1950, by year (CC BY 4.0).",
    "supreme-court",
    { years: yearsField("Years") },
    ["See the size", "Download these years"],
  );

const highCourt = () =>
  sizedOffer(
    "A High Court’s judgments and orders, by year (CC BY 4.0). A year can be several GB.",
    "high-court",
    {
      court: field("High Court", "input", { placeholder: "Bombay, or P&H", required: true }),
      years: yearsField("Decided in"),
    },
    ["See its size", "Download this court"],
  );

/** A form that asks the publisher for the size, and only then offers the download. */
function sizedOffer(about, source, fields, [askLabel, startLabel]) {
  const quote = h("div", { role: "status" });
  const plan = async () => {
    const asked = { source };
    for (const [name, { control }] of Object.entries(fields)) asked[name] = control.value;
    fill(quote);
    const found = await post("plan", asked);
    const missing = found.missing_years.length && ` Nothing for ${found.missing_years.join(", ")}.`;
    const onclick = () => fill(quote) && download(asked);
    const said = found.size
      ? `${count(found.judgments, "judgment")}, ${size(found.size)} to download.`
      : "No new judgments.";
    fill(
      quote,
      found.sets.length && h("p", {}, `${found.sets.join("; ")}:`),
      h("p", {}, said, missing),
      found.notes.map((note) => h("p.meta", {}, note)),
      (found.size || found.register) && h("button.primary", { type: "button", onclick }, startLabel),
    );
  };
  const inputs = Object.values(fields).map((each) => each.node);
  const ask = h("button", { type: "submit" }, askLabel);
  return h("div.offer", {}, form(plan, h("p", {}, about), inputs, ask, quote));
}
