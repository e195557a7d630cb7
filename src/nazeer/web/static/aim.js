// Which passages a link opens the reader at. An aim has any of: `passages`; `words`, to look for;
// `cites`, the id of a case that it cites; `provisions`, which it applies.

import { lengthOf } from "./spans.js";

export function passagesAimedAt(judgment, { passages, words, cites, provisions }) {
  if (passages) return passages;
  const paragraph = words && judgment.paragraphs.find(({ text }) => text.includes(words));
  if (paragraph) {
    const start = paragraph.start + lengthOf(paragraph.text.slice(0, paragraph.text.indexOf(words)));
    return [{ start, end: start + lengthOf(words) }];
  }
  if (cites) return judgment.cited.filter(({ id }) => id === cites).map((each) => each.passage);
  return judgment.provisions
    .filter((own) =>
      provisions?.some(({ act, number }) => own.act === act && own.number === number),
    )
    .flatMap((each) => each.spans.map(([start, end]) => ({ start, end })));
}
