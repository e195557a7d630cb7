// Links to the reader and to a provision's page.

import { link } from "./navigation.js";
import { labelOf, titleOf } from "./wording.js";

/** `aim` says where the reader should open: see aim.js. */
export const caseLink = (judgment, aim = {}, content = titleOf(judgment)) =>
  link(`#/document/${encodeURIComponent(judgment.id)}`, aim, content);

export function provisionLink(provision, content = labelOf(provision)) {
  const { id, act, number } = provision;
  if (id) return caseLink({ id }, {}, content);
  if (!act) return content;
  return link(`#/provision/${encodeURIComponent(`${number}|${act}`)}`, {}, content);
}
