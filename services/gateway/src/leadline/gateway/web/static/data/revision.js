// A change to the model: shown first, and saved only once the user agrees.
import { badge, diffView, folded, notes, quiet, toast } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { resultCard } from "../result.js";
import { refresh } from "./project.js";

const TONES = { added: "good", changed: "", removed: "bad" };
const CHANGES_UNFOLDED = 12;

function changeList(changes) {
  const line = ({ action, place }) => element("li", {}, badge(text[`change_${action}`], TONES[action]), element("code", {}, place));
  const node = element("ul", { className: "changes" }, changes.map(line));
  return changes.length > CHANGES_UNFOLDED ? folded(say("changes_count", { count: changes.length }), node) : changes.length > 0 && node;
}

export function revisionView({ summary, sample, notes: remarks, broken, changes, diff }, { showDiff = false, details } = {}) {
  return [
    Boolean(summary) && element("p", { className: "summary" }, summary),
    sample && resultCard({ ...sample, chart: null }, {}),
    !diff && quiet(text.no_changes),
    notes(remarks),
    broken.length > 0 && [element("h4", {}, say("broken", { count: broken.length })), notes(broken, "warning")],
    details,
    changeList(changes),
    Boolean(diff) && Object.assign(folded(text.yaml_diff, diffView(diff)), { open: showDiff }),
  ];
}

export async function saved({ version, project_id: project }) {
  toast(say("saved_as", { version: String(version) }));
  await refresh(project);
}

/**
 * Shows in the dialog what the operation would do, with a button that does just that.
 * `above` and `below` add to the preview, around its warnings. With `after`, the dialog stays open to show what that gives.
 */
export async function review(dialog, operation, fields, options = {}) {
  const { action = text.save, above, below, after, onSaved, showDiff, ...buttons } = options;
  const revision = await operate(operation, { ...fields, preview: true });
  const act = async () => {
    const done = await operate(operation, { ...fields, version: revision.version || null }).catch(async (error) => {
      if (error.code !== "conflict") throw error;
      await review(dialog, operation, fields, options);
      throw new Error(text.moved_on);
    });
    dialog.isEdited = false;
    onSaved?.();
    await saved(done);
    if (after) dialog.show(after(done));
    else dialog.close();
  };
  // Even with the same text, saving checks the model against the data, which may put parts in or out of use.
  dialog.show([above?.(revision), revisionView(revision, { showDiff, details: below?.(revision) })], { action, act, ...buttons });
}

export function reviewInDialog(title, operation, fields, options) {
  const dialog = new Dialog(title, { wide: true });
  return dialog.wait(() => review(dialog, operation, fields, options));
}
