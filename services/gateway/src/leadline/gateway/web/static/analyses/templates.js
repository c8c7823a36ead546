import { dotted, facts, field, fields, input, select } from "../components.js";
import { conditionsInput, filterText, group, periodInput, periodText, readChoices } from "../choosing.js";
import { Dialog } from "../dialog.js";
import { text } from "../dom.js";
import { operate } from "../frame.js";
import { recordsPanel, saveRecord } from "../records.js";

export const readTemplates = async () => (await operate("list_filter_templates", { limit: 500 })).items;

export function templateInput(templates) {
  const control = select([["", text.share_none], ...templates.map(({ id, body }) => [id, body.title])], "");
  return { element: field(text.kind_filter_template, control), value: () => control.value || null };
}

function editTemplate(data, record, onSaved) {
  const given = record.body ?? { title: "", filters: [] };
  const dialog = new Dialog(record.id ? text.filter_template_edit : text.filter_template_new, { wide: true });
  const [title, period, filters] = [input({ value: given.title, required: true }), periodInput(given.period), conditionsInput(data, given.filters)];
  const act = async () => {
    await onSaved(await saveRecord("filter_template", record, { title: title.value, filters: filters.value(), period: period.value() }));
    dialog.close();
  };
  dialog.show([fields(field(text.team_name, title), period.element), group(text.filters, filters.element)], { action: text.save, act });
}

export async function templatesPanel(linked) {
  const data = await readChoices();
  const inWords = ({ filters }) => filters.map((each) => filterText(data, each)).join("; ");
  return recordsPanel({
    kind: "filter_template",
    plural: "filter_templates",
    linked,
    about: ({ body }) => dotted(inWords(body), periodText(body.period)),
    details: async ({ body }) => facts([[text.filters, inWords(body)], [text.period, periodText(body.period)]]),
    edit: (record, onSaved) => editTemplate(data, record, onSaved),
  });
}
