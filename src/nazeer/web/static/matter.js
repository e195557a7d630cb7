// The matter that this tab has open, or else the unnamed shortlist. The server keeps both, and is
// sent each change. The browser stores only random keys: the open matter's id, and a guest's.

import { download, post } from "./api.js";

const EMPTY = { name: null, revision: -1, title: "", facts: "", searches: [], items: [] };
const otherTabs = new BroadcastChannel("matters");
let queue = Promise.resolve();
let waiting = 0;
let guest;

/** As the API shows it. Each new one is announced by the event "matterchanged". */
export let matter = { ...EMPTY, id: stored("matter") };

/** Find out which matters there are, and read the open one again. */
export const reload = () =>
  inTurn(async () => {
    const listed = await post("matters");
    if (!listed.enabled) guest ??= stored("guest") ?? store("guest", randomKey());
    if (matter.id && !listed.matters.some(({ id, name }) => id === matter.id && name)) point(null);
    show(await post("matter", { id: matter.id, guest }));
    return listed;
  });

export function openMatter(id) {
  point(id);
  return reload();
}

/** `id` is for a field that may be saved after the tab has turned to another matter. */
export const change = (changes, id = matter.id) => edit("matter/change", { id, changes });

export const undo = (step) => edit("matter/undo", { id: matter.id, step });

export const markRead = () => edit("matter/mark-read", { id: matter.id });

export const newsOf = ({ id }) => inTurn(() => post("matter", { id, news: true }));

export function memoOf(format, facts) {
  const { id } = matter;
  return inTurn(() => download("matter/memo", { id, guest, format, facts }));
}

/** Make, rename or delete a matter. */
export async function manage(call, body) {
  const answer = await inTurn(() => post(`matter/${call}`, body));
  otherTabs.postMessage(null);
  return answer;
}

export const isSaving = () => waiting > 0;

/** Follow what other tabs, and the command line, do. A view will say if the server is away. */
export function watchMatter() {
  const follow = () => reload().catch(() => {});
  otherTabs.onmessage = follow;
  // A reload, or a tab opened from this one, then starts in this tab's matter.
  addEventListener("pagehide", () => store("matter", matter.id));
  addEventListener("focus", () => {
    store("matter", matter.id);
    follow();
  });
  follow();
}

async function edit(call, body) {
  waiting++;
  try {
    const edited = await inTurn(() => post(call, body.id ? body : { ...body, guest }));
    show(edited);
    otherTabs.postMessage(null);
    return edited;
  } catch (error) {
    reload().catch(() => {}); // Another tab may have changed or deleted it.
    throw error;
  } finally {
    waiting--;
  }
}

/** Calls go one at a time, so that they take effect in the order of the presses. */
function inTurn(call) {
  const answer = queue.then(call);
  queue = answer.catch(() => {});
  return answer;
}

function point(id) {
  matter = { ...EMPTY, id: store("matter", id) };
  dispatchEvent(new Event("matterchanged"));
}

function show(shown) {
  if (shown.id !== matter.id) return;
  matter = shown;
  dispatchEvent(new Event("matterchanged"));
}

function randomKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function stored(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null; // Storage is turned off.
  }
}

function store(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    else localStorage.removeItem(name);
  } catch {} // Storage is turned off, so the value lasts only until a reload.
  return value;
}
