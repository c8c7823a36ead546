// Files from a drop or a picker, each as `{ file, path }`. The path has the folders, if a folder was given.
import { button, element } from "./dom.js";

const HIDDEN = /(^|\/)(\.|~\$)/;
const inOrder = new Intl.Collator("en", { numeric: true });

const sorted = (picked) => picked.sort((a, b) => inOrder.compare(a.path, b.path));

async function* filesIn(entry) {
  if (entry.isFile) return yield { file: await new Promise((...settle) => entry.file(...settle)), path: entry.fullPath.slice(1) };
  const reader = entry.createReader();
  // A folder is read in batches, until an empty one.
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    for (const inner of batch) if (!HIDDEN.test(inner.name)) yield* filesIn(inner);
  }
}

async function dropped(transfer) {
  // The items are gone after the first wait.
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const picked = [];
  for (const [entry, file] of items) {
    if (entry?.isDirectory) for await (const inner of filesIn(entry)) picked.push(inner);
    else picked.push({ file, path: file.name });
  }
  return sorted(picked);
}

/** Takes files dropped anywhere on the page while `isOpen()`, showing `cover` as they hover. */
export function takeDrops(cover, isOpen, take, report) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const hover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = !isOpen();
    event.dataTransfer.dropEffect = isOpen() ? "copy" : "none";
  };
  addEventListener("dragenter", hover);
  addEventListener("dragover", hover);
  addEventListener("dragleave", (event) => event.relatedTarget || (cover.hidden = true));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = true;
    if (isOpen()) dropped(event.dataTransfer).then(take).catch(report);
  });
}

export function picker(label, className, take, { folder = false } = {}) {
  const chooser = element("input", { type: "file", multiple: true, webkitdirectory: folder, hidden: true });
  chooser.oninput = (event) => event.stopPropagation();
  chooser.onchange = () => {
    const picked = [...chooser.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
    chooser.value = "";
    take(sorted(picked.filter(({ path }) => !HIDDEN.test(path.split("/").slice(1).join("/")))));
  };
  return [button(label, className, () => chooser.click()), chooser];
}

/** A file given by itself is always wanted. One from a folder is if its path matches. */
export const wanted = (picked, pattern) => picked.filter(({ path }) => !path.includes("/") || pattern.test(path));

export const totalSize = (picked) => picked.reduce((sum, { file }) => sum + file.size, 0);

export function sizeText(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${(bytes / 1024 ** power).toLocaleString("en", { maximumFractionDigits: 1 })} ${["B", "KB", "MB", "GB"][power]}`;
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
