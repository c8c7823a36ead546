// The project's business rules, as Markdown.
import { askBeforeLeaving, attempt, form, row, section, stack, submit, toast } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, text } from "../dom.js";
import { may, operate } from "../frame.js";

/** It outlasts a look at another tab. */
let [unsaved, version] = [null, 0];
askBeforeLeaving(() => unsaved !== null);

export async function rulesEditor() {
  const mayEdit = may("set_report_rules");
  const editor = element("textarea", { className: "rules", spellcheck: false, readOnly: !mayEdit, ariaLabel: text.reports_tab_rules, oninput: () => (unsaved = editor.value) });
  const status = stack();
  const take = ({ markdown, is_default: isDefault, version: stored }) => {
    if (unsaved === null) version = stored;
    editor.value = unsaved ?? markdown;
    reset.hidden = isDefault;
  };
  const save = async (markdown) => {
    const saved = await operate("set_report_rules", { markdown, version });
    unsaved = null;
    take(saved);
    toast(text.saved_done);
  };
  const reset = button(text.rules_reset, "outlined", () => confirmThen({ title: text.rules_reset, content: element("p", {}, text.rules_reset_help), action: text.rules_reset }, () => save(null)));
  take(await operate("get_report_rules"));
  const body = form((trigger) => attempt(trigger, status, () => save(editor.value)), editor, status, mayEdit && row(submit(text.save), reset));
  return section({ title: text.reports_tab_rules, help: text.rules_help }, body);
}
