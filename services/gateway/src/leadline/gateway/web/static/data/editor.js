// The model as YAML. An edit outlives other tabs and other changes, until it is saved or discarded.
import { askBeforeLeaving, attempt, card, notes, quiet, row, stack } from "../components.js";
import { button, element, failure, fill, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { known, refresh } from "./project.js";
import { revisionView, saved } from "./revision.js";

const LINE = /^model\.yaml, line (\d+):? ?/;

const area = element("textarea", { wrap: "off", spellcheck: false, autocapitalize: "off", ariaLabel: text.model_yaml });
const numbers = element("pre", { ariaHidden: "true" });
const [state, status] = [quiet(), stack()];
const action = (label, className, act) => {
  const node = button(label, className, () => attempt(node, status, act));
  return node;
};
const discard = button(text.discard, "plain", () => confirm(text.confirm_discard) && (begin(), fill(status)));
const saving = action(text.save, "primary", () => save(base.version));
const tools = row(discard, action(text.check, "outlined", check), saving);
const node = stack(element("div", { className: "row spread" }, state, tools), status, element("div", { className: "editor" }, numbers, area));

/** The version that the edit began from, and its text as the editor holds it. */
let base = null;
const isEdited = () => base !== null && area.value !== base.text;
askBeforeLeaving(isEdited);

function begin() {
  area.value = known.model.yaml;
  base = { version: known.model.version, text: area.value };
  showState();
}

function showState() {
  numbers.textContent = area.value.split("\n").map((_, at) => at + 1).join("\n");
  numbers.scrollTop = area.scrollTop;
  state.textContent = say(isEdited() ? "version_edited" : "version", { version: String(base.version) });
  known.isYamlEdited = isEdited();
  discard.hidden = saving.disabled = !isEdited();
}

function goToLine(line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.scrollTo(0, (line - 4) * parseFloat(getComputedStyle(area).lineHeight));
}

function showMistakes(error) {
  if (error.code !== "invalid_model" || !error.details.problems) throw error;
  const lines = error.details.problems.map((mistake) => Number(mistake.match(LINE)?.[1]));
  const entry = (mistake, at) =>
    lines[at] ? [button(say("at_line", { line: String(lines[at]) }), "link", () => goToLine(lines[at])), " ", mistake.replace(LINE, "")] : mistake;
  fill(status, element("div", { className: "failure", role: "alert" }, element("b", {}, text.model_invalid), notes(error.details.problems.map(entry), "bare")));
  if (lines[0]) goToLine(lines[0]);
}

const checked = () => operate("check_semantic_model", { yaml: area.value }).catch(showMistakes);

async function check() {
  const revision = await checked();
  if (revision) fill(status, card(element("h3", { className: "done", role: "status" }, text.model_valid), revisionView(revision, { showDiff: true })));
}

async function showConflict() {
  await refresh();
  const revision = await checked();
  if (!revision) return;
  const version = String(revision.version);
  const overwrite = action(say("save_over", { version }), "outlined", () => save(revision.version));
  fill(status, failure(say("conflict", { version })), card(revisionView(revision, { showDiff: true }), row(overwrite)));
}

async function save(version) {
  const yaml = area.value;
  const model = await operate("apply_semantic_model", { yaml, version }).catch((error) => (error.code === "conflict" ? showConflict() : showMistakes(error)));
  if (!model) return;
  base = { version: model.version, text: yaml };
  showState();
  await saved(model);
}

area.oninput = () => {
  showState();
  status.querySelector(".card")?.classList.add("outdated");
};
area.onscroll = () => (numbers.scrollTop = area.scrollTop);
area.onkeydown = (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saving.click();
};

export const editorPanel = {
  name: "yaml",
  isOffered: () => known.model !== null,
  content() {
    if (!isEdited()) {
      if (area.value !== known.model.yaml) fill(status);
      begin();
    }
    area.readOnly = tools.hidden = !may("apply_semantic_model");
    showState();
    return node;
  },
};
