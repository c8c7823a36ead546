// The holidays, releases and campaigns that explanations cite and charts mark.
import { attempt, badge, card, field, fields, form, input, item, list, row, section, select, stack, submit } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, fill, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { known } from "./project.js";

const KINDS = ["holiday", "release", "campaign", "other"];

function adding(onAdded) {
  const title = input({ required: true });
  const kind = select(KINDS.map((name) => [name, text[`entry_${name}`]]), "release");
  const [start, end] = [input({ type: "date", required: true }), input({ type: "date" })];
  const status = stack();
  start.onchange = () => (end.min = start.value);
  const add = async () => {
    await operate("add_calendar_entry", { title: title.value, kind: kind.value, start: start.value, end: end.value || null });
    node.reset();
    await onAdded();
  };
  const inputs = fields(field(text.entry_title, title), field(text.entry_kind, kind), field(text.first_day, start), field(text.last_day, end));
  const node = form((trigger) => attempt(trigger, status, add), inputs, row(submit(text.add_entry)), status);
  return card(node);
}

export const calendarPanel = {
  name: "calendar",
  isOffered: () => may("list_calendar") && Boolean(known.description),
  async content() {
    const entries = stack();
    const remove = ({ id, title }) =>
      confirmThen({ title: text.delete_entry, content: element("p", {}, title), action: text.remove }, () => operate("delete_calendar_entry", { id }).then(show));
    const line = (entry) =>
      item({
        title: entry.title,
        marks: badge(text[`entry_${entry.kind}`]),
        about: entry.start === entry.end ? entry.start : `${entry.start} – ${entry.end}`,
        actions: may("delete_calendar_entry") && button(text.remove, "plain", () => remove(entry)),
      });
    const show = async () => fill(entries, list((await operate("list_calendar")).entries.reverse().map(line), text.no_entries));
    await show();
    return section({ title: text.tab_calendar, help: text.calendar_help }, may("add_calendar_entry") && adding(show), entries);
  },
};
