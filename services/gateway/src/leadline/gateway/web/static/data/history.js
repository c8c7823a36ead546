// Every version of the model, and the way back to one.
import { badge, code, dotted, item, pagedList, section, when } from "../components.js";
import { button, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { known } from "./project.js";
import { reviewInDialog } from "./revision.js";

const PAGE = 25;

function restore(version) {
  const title = say("restore_title", { version: String(version) });
  return reviewInDialog(title, "restore_semantic_model", { to_version: version }, { action: text.restore, showDiff: true });
}

function reasonText(reason) {
  const [operation, ...subject] = reason.split(" ");
  return dotted(text[`reason_${operation}`] ?? operation, subject.join(" "));
}

export const historyPanel = {
  name: "history",
  isOffered: () => may("list_model_versions") && Boolean(known.model ?? known.description),
  async content() {
    const newest = (known.model ?? known.description).version;
    const mayRestore = may("restore_semantic_model");
    const entry = ({ version, author_id: author, at, reason }) =>
      item({
        title: reasonText(reason),
        marks: version === newest && badge(text.in_use, "good"),
        about: dotted(say("version", { version: String(version) }), author, when(at)),
        actions: mayRestore && version !== newest && button(text.restore, "plain", () => restore(version)),
        more: known.model && (async () => code((await operate("get_semantic_model", { version })).yaml)),
      });
    const actions = mayRestore && newest > 1 && button(text.undo_last, "outlined", () => restore(newest - 1));
    const versions = await pagedList((cursor) => operate("list_model_versions", { cursor, limit: PAGE }), entry);
    return section({ title: text.versions, help: text.versions_help, actions }, versions);
  },
};
