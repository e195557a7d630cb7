// Moving between views. A browser writes its history to disk, so an entry there holds only a key
// and a place in a document. The views, with whatever was typed in them, stay in this tab's memory.

import { fill, h } from "./dom.js";
import { printable } from "./wording.js";

const MOST_KEPT = 60;
const visits = new Map();
const latest = new Map();
let routes, current;
let keys = 0;

/**
 * A route is `(id, given, query) => view`. A view is `{title, node}` with any of: `opened()`, to
 * place the focus at first; `shown()`, on every showing; `changed()`, when this tab has changed
 * the collection; `fresh`, to be made anew on every showing.
 */
export function start(table) {
  routes = table;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    leave();
    const known = visits.get(history.state);
    if (!known) history.replaceState(newKey(), "");
    show(known ?? remember({ given: {} }));
  });
  history.replaceState(newKey(), "");
  show(remember({ given: {} }));
}

export function go(hash, given = {}) {
  visit(hash, { given });
}

/** Counts this tab's changes to the collection, so that a view can tell if it is out of date. */
export let revision = 0;

export function collectionChanged() {
  revision++;
  current.view?.changed?.();
}

/** Return to a section as it was left. */
export function resume(hash) {
  const last = latest.get(hash);
  if (!last || last !== current || last.view.fresh) visit(hash, last ?? { given: {} });
}

/** A click handler for a link, which leaves "open in a new tab" to the browser. */
export const following = (action) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  action();
};

export const link = (hash, given, ...content) =>
  h("a", { href: hash, onclick: following(() => go(hash, given)) }, content);

const newKey = () => `${performance.timeOrigin}-${++keys}`;

function visit(hash, entry) {
  leave();
  history.pushState(newKey(), "", hash);
  show(remember(entry));
}

function remember(entry) {
  visits.set(history.state, entry);
  if (visits.size > MOST_KEPT) visits.delete(visits.keys().next().value);
  return entry;
}

function leave() {
  if (!current?.view?.node.isConnected) return;
  const panes = [...current.view.node.querySelectorAll(".pane")];
  current.place = { y: scrollY, panes: panes.map((pane) => [pane, pane.scrollTop]) };
  current.focus = document.activeElement;
}

async function show(entry) {
  current = entry;
  const main = document.querySelector("main");
  const [path, query] = location.hash.split("?");
  const [, name, id] = path.split("/");
  const section = Object.hasOwn(routes, name) ? name : "search";
  const returning = entry.view && !entry.view.fresh;
  if (!returning) {
    main.ariaBusy = "true";
    entry.view = await viewOf(section, id, entry.given, new URLSearchParams(query));
    if (current !== entry) return;
  }
  main.ariaBusy = "false";
  latest.set(`#/${section}`, entry);
  document.title = `${printable(entry.view.title)} · Nazeer`;
  fill(main, entry.view.node);
  entry.view.shown?.();
  dispatchEvent(new CustomEvent("viewshown", { detail: section }));
  if (returning && entry.place) return restore(entry);
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  entry.view.opened?.();
}

function restore({ place, focus }) {
  if (document.querySelector("main").contains(focus)) focus.focus({ preventScroll: true });
  for (const [pane, top] of place.panes) pane.scrollTop = top;
  scrollTo(0, place.y);
}

async function viewOf(section, id, given, query) {
  try {
    return await routes[section](decodeURIComponent(id ?? ""), given, query);
  } catch (error) {
    const title = "This cannot be shown";
    const node = h("div.narrow", {}, h("h1", {}, title), h("p.error", {}, error.message));
    return { title, node, fresh: true };
  }
}
