// What a load did, and the list of them.
import { badge, badges, dotted, folded, grid, item, notes, pagedList, quiet, section, toast, when } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { typeName, withOptionLabels } from "./options.js";
import { refresh } from "./project.js";

const PAGE = 10;

const partName = ({ file, sheet }) => dotted(file.split("/").pop(), sheet);
const origin = ({ parts }) => (parts.length === 1 ? partName(parts[0]) : say("parts_count", { count: parts.length }));
const effect = (load) =>
  dotted(say("rows_added", { count: load.rows_added }), load.rows_removed > 0 && say("rows_replaced", { count: load.rows_removed }));

export const loadTitle = (load) => [load.table, element("span", { className: "quiet" }, dotted(effect(load), origin(load)))];

export function loadDetails({ columns, notes: remarks, set_aside: aside, parts }) {
  const number = (label) => ({ label, className: "number" });
  const asideRows = aside.map((each) => [partName(each), each.line, each.reason, each.cells.filter(Boolean).join(" | ")]);
  const asideColumns = [{ label: text.file }, number(text.line), { label: text.why }, { label: text.cells }];
  const partRows = parts.map((part) => [partName(part), part.rows.toLocaleString("en")]);
  return [
    badges(columns.map(({ name, type }) => badge([name, element("small", {}, typeName(type))]))),
    notes(remarks.map(withOptionLabels)),
    aside.length > 0 && folded(text.set_aside, grid(text.set_aside, asideColumns, asideRows)),
    parts.length > 1 && folded(text.rows_by_file, grid(text.rows_by_file, [{ label: text.file }, number(text.rows_heading)], partRows)),
  ];
}

function undo(load) {
  const content = [
    element("p", {}, say("undo_load_help", { count: load.rows_added, table: load.table })),
    load.rows_removed > 0 && element("p", {}, say("undo_load_restores", { count: load.rows_removed })),
    quiet(dotted(origin(load), when(load.at))),
  ];
  confirmThen({ title: say("undo_load_title", { load: String(load.load_id) }), content, action: text.undo }, async () => {
    await operate("undo_load", { load_id: load.load_id });
    toast(text.undone);
    await refresh();
  });
}

export async function loadsSection() {
  let hasLoads = false;
  const entry = (load) => {
    hasLoads = true;
    return item({
      title: `${origin(load)} → ${load.table}`,
      marks: load.undone_at && badge(text.undone),
      about: dotted(say("load_number", { load: String(load.load_id) }), effect(load), load.user_id, when(load.at)),
      actions: !load.undone_at && button(text.undo, "plain", () => undo(load)),
      more: () => loadDetails(load),
    });
  };
  const loads = await pagedList((cursor) => operate("list_loads", { cursor, limit: PAGE }), entry);
  return hasLoads && section({ title: text.loads }, loads);
}
