// A field of a matter that is saved as one types, and shows what other tabs save.

import { field } from "./forms.js";
import { change, matter } from "./matter.js";
import { toastFailure } from "./toast.js";

const PAUSE = 500;
const unsaved = new Set();

export const hasUnsaved = () => unsaved.size > 0;

export const saveAll = () => Promise.all([...unsaved].map((save) => save()));

/**
 * `read(matter)` gives its text. `changeOf(text, was)` is the change that saves it, where `was`
 * lets the server keep both versions if another tab has also written.
 */
export function savedField(label, tag, attributes, read, changeOf) {
  const { id } = matter;
  const { control, node } = field(label, tag, attributes);
  let [was, timer, saving] = [(control.value = read(matter)), null, null];
  const send = async () => {
    while (control.value !== was) {
      const text = control.value;
      const kept = read(await change([changeOf(text, was)], id));
      if (control.value === text && kept !== text) {
        control.value = kept;
        was = control.value;
      } else was = text;
    }
    unsaved.delete(save);
  };
  const save = () =>
    (saving ??= send().finally(() => {
      saving = null;
      if (!control.isConnected) unsaved.delete(save); // It cannot be corrected and tried again.
    }));
  const saveNow = () => {
    clearTimeout(timer);
    save().catch(toastFailure);
  };
  control.addEventListener("change", saveNow);
  control.addEventListener("input", () => {
    unsaved.add(save);
    clearTimeout(timer);
    timer = setTimeout(saveNow, PAUSE);
  });
  const follow = () => {
    if (!unsaved.has(save) && read(matter) !== was) was = control.value = read(matter);
  };
  return { control, node, follow };
}
