// Links to a case and to a provision's page.

import { queryOf } from "./aim.js";
import { link } from "./navigation.js";
import { labelOf, titleOf } from "./wording.js";

/** What `show` and `memo` take: the id of a case's text, or without text its key. */
export const referenceOf = ({ id, key }) => id ?? key;

/** `aim` says where the reader should open: see aim.js. */
export const caseAddress = (judgment, aim = {}) =>
  `#/document/${encodeURIComponent(referenceOf(judgment))}${queryOf(aim)}`;

export const caseLink = (judgment, aim = {}, content = titleOf(judgment)) =>
  link(caseAddress(judgment, aim), aim, content);

export const provisionAddress = ({ id, act, number }) =>
  id ? caseAddress({ id }) : act && `#/provision/${encodeURIComponent(`${number}|${act}`)}`;

export function provisionLink(provision, content = labelOf(provision)) {
  const address = provisionAddress(provision);
  return address ? link(address, {}, content) : content;
}
