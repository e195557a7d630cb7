// A message at the foot of the window, for what a press did when its view has no place to say so.

import { fill, h } from "./dom.js";

const SECONDS = 10;
let timer;

/** A failure stays until it is closed. `action` is a button to offer. */
export function toast(words, { action, failed = false } = {}) {
  const node = document.getElementById("toast");
  const close = () => fill(node);
  const closer = h("button", { onclick: close }, "Close");
  action?.addEventListener("click", close);
  fill(node, h(failed ? "div.failed" : "div", {}, h("span", {}, words), action, closer));
  clearTimeout(timer);
  if (!failed) timer = setTimeout(close, SECONDS * 1000);
}

export const toastFailure = (error) => toast(error.message, { failed: true });
