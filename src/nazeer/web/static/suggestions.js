// Cases and provisions that a few typed words may name, offered under the search box.

import { post } from "./api.js";
import { tag } from "./cases.js";
import { announce, fill, h } from "./dom.js";
import { caseLink, provisionLink } from "./links.js";
import { verdictOf } from "./warnings.js";
import { count, decided, labelOf, titleOf } from "./wording.js";

const PAUSE_MILLISECONDS = 120;
const [SHORTEST, LONGEST, MOST] = [3, 120, 6];

/** The list for `control`. The arrow keys move between the two, and Escape closes it. */
export function suggestionsFor(control) {
  const list = h("ul.suggestions", { hidden: true, "aria-label": "Suggestions" });
  let timer;
  const close = () => {
    clearTimeout(timer);
    timer = null;
    fill(list).hidden = true;
  };
  const offer = async (asked) => {
    const items = await suggested(control.value.trim()).catch(() => []); // typing goes on without
    if (asked !== timer) return;
    fill(list, items).hidden = !items.length;
    if (items.length) announce(`${count(items.length, "suggestion")}. Press the down arrow.`);
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (list.hidden || !(step || event.key === "Escape")) return;
    event.preventDefault();
    const stops = [control, ...list.querySelectorAll("a")];
    stops.at(step ? (stops.indexOf(event.target) + step) % stops.length : 0).focus();
    if (!step) close();
  };
  const onfocusout = ({ relatedTarget: next }) =>
    next === control || list.contains(next) || close();
  control.addEventListener("input", () => {
    clearTimeout(timer);
    const asked = (timer = setTimeout(() => offer(asked), PAUSE_MILLISECONDS));
  });
  for (const each of [control, list]) {
    each.addEventListener("keydown", onkeydown);
    each.addEventListener("focusout", onfocusout);
  }
  // Safari does not focus a pressed link, so the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return { list, close };
}

async function suggested(text) {
  if (text.length < SHORTEST || text.length > LONGEST) return [];
  const [{ authorities }, { provisions }] = await Promise.all([
    post("lookup", { text, top: MOST, statements: false }),
    post("cite", { text }),
  ]);
  const links = [
    ...provisions.filter((each) => each.act).map((each) => provisionLink(each, labelOf(each))),
    ...authorities.map((each) => caseLink(each, {}, described(each))),
  ];
  return links.slice(0, MOST).map((link) => h("li", {}, link));
}

const described = (authority) => [
  titleOf(authority),
  authority.warnings.length && tag(verdictOf(authority.warnings[0]), "adverse"),
  h(
    "span.meta",
    {},
    [
      authority.citations[0] ?? decided(authority),
      authority.court,
      authority.cited_by_count && `cited in ${count(authority.cited_by_count, "judgment")}`,
      !authority.id && "text not in the collection",
    ]
      .filter(Boolean)
      .join(" · "),
  ),
];
