// A bar for each year, of how many judgments cite a case.

import { h } from "./dom.js";
import { count } from "./wording.js";

export function yearsChart(years) {
  if (years.length < 2) return null;
  const [first, last] = [years[0].year, years.at(-1).year];
  const peak = years.reduce((best, each) => (each.count > best.count ? each : best));
  const said = ({ year, count: times, adverse }) =>
    `${year}: ${count(times, "judgment")}${adverse ? `, ${adverse} adverse` : ""}`;
  const bars = years.map((each) => {
    const adverse = h("span");
    adverse.style.height = `${(100 * each.adverse) / each.count}%`;
    const bar = h("div", { title: said(each) }, adverse);
    bar.style.gridColumn = each.year - first + 1;
    bar.style.height = `${(100 * each.count) / peak.count}%`;
    return bar;
  });
  const plot = h("div.bars", { role: "img", "aria-label": years.map(said).join("; ") }, bars);
  plot.style.gridTemplateColumns = `repeat(${last - first + 1}, minmax(0, 1fr))`;
  const key = years.some((each) => each.adverse) && " Adverse treatment is in red.";
  return h(
    "figure.years",
    {},
    plot,
    h("div.axis.meta", {}, h("span", {}, String(first)), h("span", {}, String(last))),
    h("figcaption.meta", {}, `Citations by year; at most ${peak.count}, in ${peak.year}.`, key),
  );
}
