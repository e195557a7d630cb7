// What the forms share: private fields, and an action that shows its wait and its failure.

import { h, reveal } from "./dom.js";
import { go } from "./navigation.js";

/** Browsers save what is typed, and some send it away to be spell-checked, unless told not to. */
const PRIVATE = { autocomplete: "off", spellcheck: "false", "data-gramm": "false" };
let ids = 0;

export function field(label, tag, attributes = {}, value = "") {
  const id = `field-${++ids}`;
  const control = h(tag, { id, ...PRIVATE, ...attributes });
  if (value) control.defaultValue = value;
  return { control, node: h("div.field", {}, h("label", { for: id }, label), control) };
}

export const errorLine = () => h("p.error", { role: "alert" });

/** An event handler that runs `action` once at a time, with `busy` marked meanwhile. */
export const attempt = (busy, error, action) => async (event) => {
  event?.preventDefault?.();
  if (busy.classList.contains("busy")) return;
  busy.classList.add("busy");
  error.textContent = "";
  try {
    await action(event);
  } catch (failure) {
    error.textContent = failure.message;
  } finally {
    busy.classList.remove("busy");
  }
};

export function form(action, ...content) {
  const error = errorLine();
  const node = h("form", { autocomplete: "off" }, content, error);
  node.addEventListener("submit", attempt(node, error, action));
  return node;
}

export const submit = (label, attributes) =>
  h("button.primary", { type: "submit", ...attributes }, label);

/** A button that adds the next page of a list. `load` says whether any is left. */
export function moreButton(label, load) {
  const [button, error] = [h("button", {}, label), errorLine()];
  const node = h("div.more", {}, button, error);
  const next = async () => (await load()) || node.remove();
  button.addEventListener("click", attempt(node, error, next));
  return node;
}

/** A list that grows to `total`. `next(offset)` gives the items of another page. */
export function pagedList(tag, items, total, next, label = "Show more") {
  const list = h(tag, {}, items);
  const load = async () => {
    const page = await next(list.children.length);
    list.append(...page);
    if (page.length) reveal(page[0], "nearest");
    return page.length && list.children.length < total;
  };
  return [list, items.length < total && moreButton(label, load)];
}

/**
 * A form whose answer is another view. `ask()` gives what that view is given, and `hash` is its
 * address, or a function of that. The form then goes back to how it began, so that Back shows
 * results under the words that found them. While it shows an error, the style sheet hides them.
 */
export function questionForm(hash, ask, ...content) {
  const run = async () => {
    for (const error of node.querySelectorAll(".error")) error.textContent = "";
    const given = await ask();
    if (!node.isConnected) return;
    go(typeof hash === "function" ? hash(given) : hash, given);
    if (node.parentElement.querySelector(".results")) node.reset();
    node.querySelector(".filters")?.dispatchEvent(new Event("input"));
  };
  const node = form(run, content);
  return node;
}

/** Focus the results, and scroll only if the form has pushed them out of sight. */
export function revealResults(results) {
  reveal(results, results.getBoundingClientRect().top > innerHeight * 0.55 ? "start" : null);
}
