// Adds and fetches, run one after another. They belong to the tab and not to a view, so they go
// on, and their reports wait, while the user is elsewhere.

import { get, post } from "./api.js";
import { announce, fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { outcomeOf } from "./job-report.js";
import { collectionChanged } from "./navigation.js";
import { count, figure, size } from "./wording.js";

const POLL_MILLISECONDS = 300;

const [stage, queued, error] = [h("p"), h("p.meta"), errorLine()];
const bar = h("progress", { "aria-label": "Progress" });
const stopButton = h("button", {}, "Stop");
const running = h("div", { hidden: true }, stage, bar, queued, stopButton, error);
const reports = h("div.reports");
const dismiss = h("button.link", { onclick: () => (jobPanel.hidden = true) }, "Dismiss");
const waiting = [];
let current;

/** The one panel, which a view puts in its place whenever it is shown. */
export const jobPanel = h("div.job", { hidden: true }, running, reports, dismiss);

/** Whether closing the tab would lose files that have not been sent. */
export const hasUnsent = () => waiting.length > 0 || Boolean(current?.sending);

/**
 * Run a job after any others, and give its outcome. `start({signal, progress})` makes the request
 * that begins it.
 */
export function enqueue(start) {
  if (!current) fill(reports);
  const outcome = new Promise((resolve) => waiting.push({ start, resolve }));
  if (current) showWaiting();
  else runAll();
  jobPanel.scrollIntoView({ block: "nearest" });
  return outcome;
}

/** Take up a job that another tab began, or this one before a reload. */
export async function resumeJob() {
  const job = await get("job");
  if (current || job.state === "idle") return;
  if (job.state === "running") enqueue(() => job);
  else if (!reports.firstChild) report(job);
}

async function runAll() {
  jobPanel.hidden = running.hidden = false;
  dismiss.hidden = true;
  while ((current = waiting.shift())) {
    showWaiting();
    const job = await follow(current).catch((failure) =>
      failure.name === "AbortError" ? { state: "stopped" } : { error: failure.message },
    );
    report(job);
    current.resolve(job);
    collectionChanged();
  }
  running.hidden = true;
  dismiss.hidden = false;
}

async function follow(task) {
  Object.assign(task, { stopping: new AbortController(), sending: true });
  const { signal } = task.stopping;
  showProgress({ stage: "Starting" });
  let job = await task.start({ signal, progress: showProgress });
  task.sending = false;
  while (job.state === "running") {
    showProgress(signal.aborted ? { stage: "Stopping" } : job);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    const { stage: before } = job;
    job = await (signal.aborted ? post("stop") : get("job"));
    // What an early stage added can be searched during a long later one.
    if (job.state === "running" && job.stage !== before) collectionChanged();
  }
  return job;
}

stopButton.addEventListener(
  "click",
  attempt(running, error, () => {
    for (const { resolve } of waiting.splice(0)) resolve({ state: "stopped" });
    showWaiting();
    current.stopping.abort();
  }),
);

function showProgress({ stage: name, done, total }) {
  const amount = /^(Down|Up)load/.test(name) ? size : figure;
  stage.textContent = done
    ? `${name}: ${amount(done)}${total ? ` of ${amount(total)}` : ""}`
    : name;
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

const showWaiting = () =>
  fill(queued, waiting.length && `${count(waiting.length, "more batch", "more batches")} waiting.`);

function report(job) {
  const node = h("div", {}, outcomeOf(job));
  reports.append(node);
  jobPanel.hidden = false;
  announce(node.firstChild?.textContent ?? "Done.");
}
