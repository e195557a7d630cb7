// Files dropped anywhere on the page go to the view's `.takes-files` element. The browser would
// otherwise leave the page to show the file, and the shortlist would be lost.

export function acceptDrops() {
  const target = () => document.querySelector(".takes-files");
  const withFiles = (act) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target()?.classList.toggle("dropping", event.type === "dragover");
    act?.([...event.dataTransfer.files]);
  };
  const deliver = (detail) => target()?.dispatchEvent(new CustomEvent("filesdropped", { detail }));
  addEventListener("dragover", withFiles());
  addEventListener("dragleave", withFiles());
  addEventListener("drop", withFiles(deliver));
}
