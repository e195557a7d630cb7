// The progress and the outcome of an add or a fetch.

import { get, post } from "./api.js";
import { announce, fill, h } from "./dom.js";
import { attempt, errorLine } from "./forms.js";
import { count, size } from "./wording.js";

const POLL_MILLISECONDS = 300;
const MOST_LISTED = 200;

/** `finished` is called when a job that was seen running ends. */
export function jobPanel(finished) {
  const node = h("div.job", { hidden: true });
  const [stage, bar, error] = [h("p"), h("progress", { "aria-label": "Progress" }), errorLine()];
  const stop = h("button", { onclick: attempt(node, error, () => post("stop")) }, "Stop");
  const running = (job) => {
    const amount = (number) => (/^Download/.test(job.stage) ? size(number) : String(number));
    const done = job.total ? `${amount(job.done)} of ${amount(job.total)}` : amount(job.done);
    stage.textContent = job.done ? `${job.stage}: ${done}` : job.stage;
    if (job.total) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
    if (!node.contains(bar)) fill(node, stage, bar, stop, error).hidden = false;
  };
  /** `start` is the request that begins it, or a job already running. */
  const follow = async (start, firstStage = "Starting") => {
    running({ stage: firstStage });
    node.scrollIntoView({ block: "nearest" });
    let job;
    try {
      job = await start;
      while (job.state === "running") {
        running(job);
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
        job = await get("job");
      }
    } catch (failure) {
      job = { error: failure.message, notes: [] };
    }
    announce(fill(node, outcome(job)).firstChild.textContent);
    await finished();
  };
  return { node, follow };
}

function outcome({ state, report, notes, error }) {
  if (error) return h("p.error", {}, error);
  if (state === "stopped")
    return h("p", {}, "Stopped. What was added is kept. Start again to resume.");
  if (state === "idle") return h("p.error", {}, "The server was restarted. Start again to resume.");
  return [report && reportOf(report), notes.map((note) => h("p.meta", {}, note))];
}

function reportOf({ added, updated, removed, unchanged, renamed, skipped, duplicates }) {
  const others = { updated, removed, "already stored": unchanged, skipped: skipped.length };
  const rest = Object.entries(others).map(([word, number]) => number && `, ${number} ${word}`);
  const lines = [
    ...skipped.map(({ source, cause }) => `Skipped ${source}: ${cause}`),
    ...duplicates.map(({ source, id }) => `${source}: its text is already stored, as ${id}`),
    ...renamed.map(
      ({ source, wanted, id }) => `${source}: the id ${wanted} is taken, so this is ${id}`,
    ),
  ];
  const listed = lines.slice(0, MOST_LISTED).map((line) => h("li", {}, line));
  return [
    h("p.tally", {}, `Added ${count(added, "document")}`, rest, "."),
    listed.length && h("ul", {}, listed),
    lines.length > MOST_LISTED && h("p", {}, `And ${lines.length - MOST_LISTED} more.`),
  ];
}
