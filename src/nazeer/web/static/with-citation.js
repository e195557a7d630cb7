// Copying a passage with its citation, which the server words as the memo does.

import { post } from "./api.js";
import { h } from "./dom.js";
import { toast, toastFailure } from "./toast.js";

export const COPY = "Copy with citation";

export const copyButton = (id, passage) =>
  h(
    "button.link.copy",
    { onclick: () => copyWithCitation(id, passage), "aria-label": COPY, title: COPY },
    "Copy",
  );

export async function copyWithCitation(id, { start, end }) {
  try {
    if (!navigator.clipboard) throw new Error("The browser allows copying only over HTTPS.");
    const asked = post("with-citation", { id, passage: [start, end] });
    // Safari refuses unless the writing starts during the press, before the text has arrived.
    const blob = asked.then(({ text }) => new Blob([text], { type: "text/plain" }));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    const [{ text }] = await Promise.all([asked, written]);
    toast(`Copied, with: ${text.split("\n").at(-1)}`);
  } catch (error) {
    toastFailure(error);
  }
}
