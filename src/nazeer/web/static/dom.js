// Building elements. Strings only ever become text nodes, so no text can become markup.

import { printable } from "./wording.js";

export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  if (name === "button") element.type = "button";
  return fill(assign(element, attributes), children);
}

export function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return fill(assign(element, attributes), children);
}

/** Replace an element's children. Lists are flattened, and anything falsy is left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity))
    if (child) element.append(typeof child === "string" ? printable(child) : child);
  return element;
}

export const joined = (items, separator) => items.map((item, at) => [at && separator, item]);

/** Have the browser save a file. */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Have a screen reader say this. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** Focus an element, and scroll to it unless `block` is null. */
export function reveal(element, block = "start") {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  if (block) element.scrollIntoView({ block });
}

function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return element;
}
