// Files and folders dropped anywhere on the page go to the view's `.takes-files` element. The
// browser would otherwise leave the page to show the file.

const paths = new WeakMap();

/** A file's name, after that of any folder that it was dropped or chosen in. */
export const pathOf = (file) => paths.get(file) || file.webkitRelativePath || file.name;

export function acceptDrops() {
  const target = () => document.querySelector(".takes-files");
  const withFiles = (act) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target()?.classList.toggle("dropping", event.type === "dragover");
    act?.(target(), event.dataTransfer);
  };
  const deliver = async (taker, { items }) => {
    // The items can be read only during the event, so all are opened before any is awaited.
    const dropped = [...items].filter((item) => item.kind === "file").map(filesOf);
    const detail = (await Promise.all(dropped)).flat();
    taker?.dispatchEvent(new CustomEvent("filesdropped", { detail }));
  };
  addEventListener("dragover", withFiles());
  addEventListener("dragleave", withFiles());
  addEventListener("drop", withFiles(deliver));
}

function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? filesUnder(entry) : [item.getAsFile()];
}

/** Like `nazeer add`, this passes over hidden files and Word's lock files. */
async function filesUnder(entry) {
  if (entry.isFile) {
    // One that cannot be opened is sent empty, so that the report names it.
    const file = await new Promise((...then) => entry.file(...then)).catch(
      () => new File([], entry.name),
    );
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const [reader, entries] = [entry.createReader(), []];
  for (let some; (some = await new Promise((...then) => reader.readEntries(...then))).length;)
    entries.push(...some.filter(({ name }) => !isHidden(name)));
  return (await Promise.all(entries.map(filesUnder))).flat();
}

export const isHidden = (name) => /^(\.|~\$)/.test(name);
