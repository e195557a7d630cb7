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
  reportsByYear(),
  offer(
    "The Supreme Court’s register: the name, date and citation of each reported judgment, " +
      "without its text (a few MB). It lets a draft’s citations be checked.",
    "register",
    "Download the register",
  ),
  offer("The model for Hindi in Devanagari (480 MB).", "hindi", "Download the Hindi model"),
];

function reportsByYear() {
  const years = field("Years", "input", { placeholder: "2024, or 2020-2024", required: true });
  const quote = h("div", { role: "status" });
  const plan = async () => {
    const asked = { years: years.control.value };
    fill(quote);
    const found = await post("plan", asked);
    const missing = found.missing_years.length && ` Nothing for ${found.missing_years.join(", ")}.`;
    const onclick = () => fill(quote) && download({ source: "supreme-court", ...asked });
    const said = found.size
      ? `${count(found.judgments, "judgment")}, ${size(found.size)} to download.`
      : "The collection already has these years.";
    fill(
      quote,
      h("p", {}, said, missing),
      found.size && h("button.primary", { onclick }, "Download these years"),
    );
  };
  const about = h("p", {}, "The Supreme Court’s reports from 1950, by year (CC BY 4.0).");
  const ask = h("button", { type: "submit" }, "See the size");
  return h("div.offer", {}, form(plan, about, years.node, ask, quote));
}
