// The results by date, with an arc from each judgment back to those that it cites.

import { h, svg } from "./dom.js";
import { referenceOf } from "./links.js";
import { isAdverse } from "./warnings.js";
import { count, decided, titleOf } from "./wording.js";

const POINT_WIDTH = 34;

/** `cases` are in order of rank, and `choose` is called with the place of one of them. */
export function timeline(cases, edges, choose) {
  const when = ({ date, year }) => date ?? String(year);
  const dated = cases.filter((each) => each.year).sort((a, b) => when(a).localeCompare(when(b)));
  if (dated.length < 2) return null;
  const ids = cases.map(referenceOf);
  const across = new Map(
    dated.map((each, at) => [referenceOf(each), (100 * (at + 0.5)) / dated.length]),
  );
  const rank = (id) => ids.indexOf(id) + 1;
  const toTextless = cases
    .filter((each) => !each.id)
    .flatMap(({ key, cited_by_similar: citers }) =>
      citers.map((citing) => ({ citing, cited: key })),
    );
  const drawn = [...edges, ...toTextless].filter(
    ({ citing, cited }) => across.has(citing) && across.has(cited),
  );
  const arcs = drawn.map((edge) => arc(across.get(edge.citing), across.get(edge.cited), edge));
  const light = (id) => () =>
    drawn.forEach(({ citing, cited }, at) =>
      arcs[at].classList.toggle("lit", id === citing || id === cited),
    );
  const points = dated.map((each) => {
    const id = referenceOf(each);
    const cited = drawn.filter((edge) => edge.citing === id);
    const said = [
      `${rank(id)}. ${titleOf(each)}, ${decided(each)}`,
      ...each.warnings.map(({ kind, quote }) => `Warning, ${kind}: “${quote}”`),
      ...cited.map((e) => `Cites ${rank(e.cited)}${e.treatment ? ` (${e.treatment})` : ""}`),
    ].join("\n");
    const [on, off] = [light(id), light(null)];
    const button = h(
      each.warnings.length ? "button.warned" : "button",
      {
        "aria-label": said,
        title: said,
        onclick: () => choose(rank(id) - 1),
        onmouseenter: on,
        onfocus: on,
        onmouseleave: off,
        onblur: off,
      },
      String(rank(id)),
    );
    const point = h("li", {}, button, h("span", {}, String(each.year)));
    point.style.left = `${across.get(id)}%`;
    return point;
  });
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const plot = h("div.plot", {}, drawn.length && svg("svg", frame, arcs), h("ol", {}, points));
  plot.style.minWidth = `${dated.length * POINT_WIDTH}px`;
  const caption = captionOf(dated.length, drawn.length, cases.length - dated.length);
  return h("figure.timeline", {}, h("div.scroller", {}, plot), h("figcaption.meta", {}, caption));
}

function captionOf(shown, citations, undated) {
  const arcs = citations
    ? `${count(citations, "citation")} among them: each arc is the later citing the earlier.`
    : "None was found to cite another.";
  return `${shown} results in order of date. ${arcs}${undated ? ` ${undated} undated left out.` : ""}`;
}

function arc(from, to, { treatment }) {
  const height = Math.min(96, 28 + Math.abs(from - to));
  const [left, right] = [Math.min(from, to), Math.max(from, to)];
  return svg("path", {
    d: `M ${left} 100 A ${(right - left) / 2} ${height} 0 0 1 ${right} 100`,
    class: isAdverse(treatment) ? "adverse" : null,
  });
}
