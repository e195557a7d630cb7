// A box for facts or a draft, which can also be filled from a file.

import { post } from "./api.js";
import { announce, h } from "./dom.js";
import { attempt, errorLine, field } from "./forms.js";

/** Ctrl-Enter submits it. With `enterSubmits` so does Enter, and Shift-Enter makes a new line. */
export function textBox(label, placeholder, value = "", { enterSubmits = false } = {}) {
  const { control, node } = field(label, "textarea", { placeholder, rows: 5 }, value);
  control.addEventListener("keydown", (event) => {
    const submits = event.ctrlKey || event.metaKey || (enterSubmits && !event.shiftKey);
    if (event.key !== "Enter" || !submits || event.isComposing) return;
    event.preventDefault();
    control.form.requestSubmit();
  });
  const error = errorLine();
  node.append(error);
  let opened = {};
  const read = attempt(node, error, async (files) => {
    if (files.length !== 1) throw new Error("Give one file here. To add many, see the Library.");
    const body = new FormData();
    body.append("file", files[0]);
    const named = ({ message }) => {
      throw new Error(message.includes(files[0].name) ? message : `${files[0].name}: ${message}`);
    };
    control.value = (await post("text", body).catch(named)).text;
    opened = { file: files[0], text: control.value };
    announce("The file has been read.");
    if (control.isConnected) control.form.requestSubmit();
  });
  const picker = h("input", {
    type: "file",
    hidden: true,
    accept: ".pdf,.docx,.odt,.rtf,.html,.htm,.mhtml,.mht,.md,.txt",
    onchange: () => picker.files.length && read([...picker.files]).then(() => (picker.value = "")),
  });
  node.classList.add("takes-files");
  node.addEventListener("filesdropped", (event) => read(event.detail));
  const chooser = [h("button", { onclick: () => picker.click() }, "Open a file…"), picker];
  // The file that the text came from, unless the text has been changed since.
  const file = () => (opened.text === control.value ? opened.file : null);
  return { control, node, chooser, file };
}
