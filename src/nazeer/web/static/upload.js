// The form that adds the user's own files and folders.

import { upload } from "./api.js";
import { fill, h } from "./dom.js";
import { isHidden, pathOf } from "./dropping.js";
import { errorLine, field } from "./forms.js";
import { enqueue } from "./job.js";

// Well inside the server's limits for one request.
const [BATCH_FILES, BATCH_BYTES] = [2000, 200e6];
const KINDS = { "": "Whatever they appear to be", cases: "Judgments", statutes: "Statutes" };

export function uploadForm() {
  const kind = field("They are", "select");
  fill(
    kind.control,
    Object.entries(KINDS).map(([value, name]) => h("option", { value }, name)),
  );
  const act = field("For a bare Act, its name", "input");
  const metadata = field("Titles, courts and dates (CSV or Excel)", "input", { type: "file" });
  const error = errorLine();
  const send = async (files) => {
    error.textContent = files.length ? "" : "That folder has no files.";
    const options = {
      kind: kind.control.value,
      act: act.control.value.trim(),
      metadata: metadata.control.files[0],
    };
    const jobs = batchesOf(files).map((batch) =>
      enqueue((watching) => upload("add", formOf(batch, options), watching)),
    );
    // After a failure or a stop, the options are wanted again.
    const outcomes = await Promise.all(jobs);
    if (jobs.length && outcomes.every((job) => job.state === "done")) node.reset();
  };
  const chooser = (label, attributes) => {
    const onchange = () => {
      send([...picker.files].filter((file) => !pathOf(file).split("/").slice(1).some(isHidden)));
      picker.value = "";
    };
    const picker = h("input", { type: "file", hidden: true, onchange, ...attributes });
    return [h("button", { onclick: () => picker.click() }, label), picker];
  };
  const node = h(
    "form.takes-files.dropzone",
    { onsubmit: (event) => event.preventDefault(), onfilesdropped: ({ detail }) => send(detail) },
    h("p", {}, "Drop judgments or Acts here: PDF, Word, ODT, RTF, HTML or text; folders or zips."),
    h(
      "div.controls",
      {},
      chooser("Choose files…", { multiple: true }),
      chooser("Choose a folder…", { webkitdirectory: true }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Options"),
      h("p.meta", {}, "Set these before you choose the files."),
      [kind.node, act.node, metadata.node],
    ),
    error,
  );
  return node;
}

function batchesOf(files) {
  const batches = [];
  let bytes = Infinity;
  for (const file of files) {
    bytes += file.size;
    if (bytes > BATCH_BYTES || batches.at(-1).length === BATCH_FILES) {
      batches.push([]);
      bytes = file.size;
    }
    batches.at(-1).push(file);
  }
  return batches;
}

function formOf(files, options) {
  const form = new FormData();
  for (const file of files) form.append("files", file, pathOf(file));
  for (const [name, value] of Object.entries(options)) if (value) form.append(name, value);
  return form;
}
