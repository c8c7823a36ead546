// From chosen files to their outcome: the form, the sending, the progress, and any question on the way.
import { messageOf, upload } from "../api.js";
import { askBeforeLeaving, attempt, card, dotted, fields, form, notes, quiet, row, stack, submit } from "../components.js";
import { button, byId, element, failure, fill, language, say, setup, text } from "../dom.js";
import { operate } from "../frame.js";
import { picker, sizeText, totalSize, wanted } from "../picking.js";
import { loadDetails, loadTitle } from "./loads.js";
import { loadOptions, withOptionLabels } from "./options.js";
import { changes, exampleLinks, projectChoice, refresh } from "./project.js";

const TABLE_FILE = new RegExp(`(\\${setup.limits.upload.suffixes.join("|\\")})$`, "i");
const NAMES_SHOWN = 4;
const POLL_MILLISECONDS = 400;

export const loader = stack();
let isBusy = false;
export const isLoading = () => isBusy;
askBeforeLeaving(isLoading);

const someNames = (picked) => picked.slice(0, NAMES_SHOWN).map(({ file }) => file.name).join(", ") + (picked.length > NAMES_SHOWN ? ", …" : "");

function dropZone(className = "") {
  return element(
    "div",
    { className: `drop-zone ${className}` },
    byId("upload-icon").content.cloneNode(true),
    element("div", {}, element("h3", {}, text.drop_here), quiet(text.drop_kinds)),
    row(picker(text.choose_files, className ? "outlined" : "primary", stage), picker(text.choose_folder, "outlined", stage, { folder: true })),
  );
}

const resetLoader = () => fill(loader, dropZone());
resetLoader();
// After any further change, an outcome on show may no longer be true.
changes.addEventListener("change", () => loader.querySelector(".done") && resetLoader());

function refusal(files) {
  const limit = setup.limits.upload;
  if (!files.length) return text.no_table_files;
  if (files.length <= limit.files && totalSize(files) <= limit.size) return null;
  return say("too_large", { count: files.length, size: sizeText(totalSize(files)), most: limit.files, most_size: sizeText(limit.size) });
}

/** Shows the chosen files, one key press away from being loaded. */
export function stage(picked) {
  const files = wanted(picked, TABLE_FILE);
  if (refusal(files)) return fill(loader, dropZone(), failure(refusal(files)));
  const others = picked.filter((each) => !files.includes(each));
  const project = projectChoice("load_files", files[0].path.split("/")[0].replace(/\.\w+$/, ""));
  const [options, status, go] = [loadOptions(), stack(), submit(text.load)];
  const buttons = row(go, button(text.cancel, "outlined", () => resetLoader().querySelector("button").focus()));
  const controls = element("fieldset", { className: "stack" }, project.node, fields(options.table), options.more);
  const lock = (isLocked) => (controls.disabled = buttons.hidden = isLocked);
  const title = files.length === 1 ? files[0].file.name : say("files_count", { count: files.length });
  const heading = element(
    "div",
    {},
    element("h3", {}, title),
    quiet(dotted(sizeText(totalSize(files)), files.length > 1 && someNames(files))),
    others.length > 0 && quiet(say("not_tables", { names: someNames(others) })),
  );
  const begin = () => attempt(go, status, () => new Load(project.id(), { ...options.read(), language }, status, lock).send(files));
  fill(loader, form(begin, card(heading, controls, status, buttons)));
  // After the panel that holds it has come into view.
  setTimeout(() => go.focus());
}

/** One press of Load, up to an outcome or a failure. */
class Load {
  #label = element("span");
  #bar = element("progress", { ariaLabel: text.load });
  #stop = button(text.cancel, "plain");

  constructor(project, options, status, lock) {
    Object.assign(this, { project, options, status, lock });
  }

  send(files) {
    const body = new FormData();
    body.append("options", JSON.stringify(this.options));
    for (const { file, path } of files) body.append("file", file, path.split("/").slice(-2).join("/"));
    const stopping = new AbortController();
    Object.assign(this.#stop, { hidden: false, onclick: () => stopping.abort() });
    const onProgress = (sent, total) => {
      this.#stop.hidden = sent === total;
      this.#progress(say("sending", { sent: sizeText(sent), size: sizeText(total) }), sent, total);
    };
    onProgress(0, totalSize(files) || 1);
    return this.#run(upload(`/v1/projects/${encodeURIComponent(this.project)}/files`, body, { onProgress, signal: stopping.signal }));
  }

  #resume(uploads, chosen) {
    for (const [name, value] of Object.entries(chosen)) {
      this.options[name] = value?.constructor === Object ? { ...this.options[name], ...value } : value;
    }
    this.#progress(text.stage_reading);
    return this.#run(operate("load_files", { ...this.options, project_id: this.project, uploads }));
  }

  async #run(loading) {
    this.lock((isBusy = true));
    fill(this.status, element("div", { className: "progress" }, element("div", { className: "row", role: "status" }, this.#label, this.#stop), this.#bar));
    const polling = setInterval(() => this.#stop.hidden && this.#poll(), POLL_MILLISECONDS);
    try {
      await this.#finish(await loading);
    } catch (error) {
      this.#fail(error);
    } finally {
      clearInterval(polling);
      isBusy = false;
    }
  }

  async #poll() {
    // The load's own reply reports any failure.
    const state = await operate("get_load_progress", { project_id: this.project }).catch(() => null);
    if (!state) return;
    const rows = state.rows > 0 && say("rows_of", { done: state.rows_done, rows: state.rows });
    this.#progress(dotted(text[`stage_${state.stage}`], rows), state.rows_done, state.rows);
  }

  #progress(label, value = 0, max = 0) {
    this.#label.textContent = label;
    if (max) Object.assign(this.#bar, { max, value });
    else this.#bar.removeAttribute("value");
  }

  #fail(error) {
    const { choices, uploads } = error.details ?? {};
    if (!choices?.length || !uploads) {
      this.lock(false);
      return fill(this.status, failure(withOptionLabels(messageOf(error)))).scrollIntoView({ block: "nearest" });
    }
    // A sentence that lists the choices is for those who get no buttons.
    const sentences = error.message.split(/(?<=\. |。)/).filter((sentence) => !choices.every(({ label }) => sentence.includes(label)));
    const message = withOptionLabels(sentences.join(""));
    const buttons = choices.map(({ label, options }) => button(label, "outlined", () => this.#resume(uploads, options)));
    const back = button(text.back, "plain", () => (this.lock(false), fill(this.status)));
    const question = element("div", { className: "banner stack", role: "alert", tabIndex: -1 }, element("p", {}, message), row(buttons, back));
    fill(this.status, question);
    question.focus();
  }

  async #finish(loaded) {
    const remarks = notes(loaded.notes.map(withOptionLabels));
    if (!loaded.loads.length) {
      this.lock(false);
      return fill(this.status, element("b", { role: "alert" }, text.nothing_loaded), remarks);
    }
    await refresh(loaded.project_id);
    const rows = loaded.loads.reduce((sum, load) => sum + load.rows_added, 0);
    const heading = element("h3", { className: "done", tabIndex: -1 }, say("loaded", { count: rows }));
    const tables = loaded.loads.map((load) => element("div", { className: "stack ruled" }, element("h4", {}, loadTitle(load)), loadDetails(load)));
    const next = row(element("a", { href: "#metrics" }, text.next_metrics));
    const top = element("div", { className: "row spread" }, heading, button(text.close, "plain", resetLoader));
    fill(loader, card(top, exampleLinks(loaded.examples), tables, remarks, next), dropZone("slim"));
    heading.focus();
  }
}
