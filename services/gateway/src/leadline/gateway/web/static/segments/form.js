import { attempt, choice, field, fields, input, row, select, stack } from "../components.js";
import { conditionsInput, eventSelect, group, periodInput, readChoices, selectKeeping, several } from "../choosing.js";
import { Dialog } from "../dialog.js";
import { button, element, fill, text } from "../dom.js";
import { operate } from "../frame.js";
import { saveRecord } from "../records.js";
import { metricInput } from "../alerts/subject.js";
import { previewOf } from "./preview.js";

const THRESHOLDS = ["gt", "gte", "lt", "lte", "in"];

function thresholdInput(data, given = { op: "gt", values: [] }) {
  const metric = metricInput(data, given.field);
  const op = selectKeeping(THRESHOLDS.map((each) => [each, text[`alert_op_${each}`]]), given.op);
  const values = input({ value: given.values.join(" – "), required: true, inputMode: "decimal" });
  return {
    element: element("div", { className: "triple" }, metric.element, field(text.alert_test_kind, op), field(text.segment_number, values)),
    value: () => ({ field: metric.value(), op: op.value, values: values.value.split(" – ") }),
  };
}

function deedInput(data, table, given = { exists: true, filters: [], having: [] }) {
  const exists = select([["yes", text.segment_has], ["", text.segment_lacks]], given.exists ? "yes" : "");
  const rows = eventSelect(data.events.filter(({ of }) => of === table).toSorted((a, b) => (a.rows === table) - (b.rows === table)), given.rows);
  const [period, filters] = [periodInput(given.period), conditionsInput(data, given.filters, { withSegments: false })];
  const having = several((each) => thresholdInput(data, each), given.having, { label: text.segment_add_threshold, most: 5 });
  return {
    element: stack(element("div", { className: "triple" }, field(text.segment_whether, exists), field(text.event, rows), period.element), filters.element, having.element),
    value: () => ({ rows: rows.value, exists: Boolean(exists.value), period: period.value(), filters: filters.value(), having: having.value() }),
  };
}

function typedInput(data, given) {
  const uses = (table) => data.events.filter(({ of }) => of === table.name).length;
  const table = selectKeeping(data.tables.toSorted((a, b) => uses(b) - uses(a)).map(({ name, label }) => [name, label]), given.table);
  const [filters, place] = [conditionsInput(data, given.filters), stack()];
  let related;
  const show = (deeds) => {
    related = several((each) => deedInput(data, table.value, each), deeds, { label: text.segment_add_deed, most: 10, className: "one-of boxed" });
    fill(place, related.element);
  };
  table.onchange = () => show([]);
  show(given.related ?? []);
  return {
    element: stack(fields(field(text.segment_table, table)), group(text.filters, filters.element), group(text.segment_deeds, place)),
    value: () => ({ table: table.value, filters: filters.value(), related: related.value() }),
  };
}

export function editSegment(record, onSaved) {
  const dialog = new Dialog(record.id ? text.segment_edit : text.segment_new, { wide: true });
  dialog.wait(async () => {
    const [data, given] = [await readChoices(), record.body ?? {}];
    const name = input({ value: record.id ? given.name : "", required: true, maxLength: 80 });
    const description = input({ value: given.description ?? "", maxLength: 1000 });
    const words = element("textarea", { value: given.definition ?? "", placeholder: text.segment_example, maxLength: 500, required: true });
    const [inWords, asTyped] = [0, 1].map(() => element("input", { type: "radio", name: "way" }));
    const [place, shown] = [stack(), stack()];
    let typed = typedInput(data, given);
    const showWay = () => fill(place, inWords.checked ? field(text.segment_definition, words, text.segment_definition_help) : typed.element);
    const conditions = () => (inWords.checked ? { definition: words.value, table: words.value === given.definition ? given.table : null } : typed.value());
    const preview = button(text.preview, "outlined", () =>
      attempt(preview, shown, async () => {
        const read = await operate("preview_segment", { draft: conditions(), limit: 5 });
        if (inWords.checked) typed = typedInput(data, read.conditions);
        fill(shown, previewOf(read)).scrollIntoView({ block: "nearest" });
      }),
    );
    (given.table && !given.definition ? asTyped : inWords).checked = true;
    inWords.onchange = asTyped.onchange = showWay;
    showWay();
    const act = async () => {
      await onSaved(await saveRecord("segment", record, { name: name.value, description: description.value, ...conditions() }));
      dialog.close();
    };
    const ways = element("div", { className: "ways", role: "radiogroup", ariaLabel: text.segment_definition }, choice(inWords, text.segment_in_words), choice(asTyped, text.segment_as_conditions));
    const naming = fields(field(text.team_name, name, text.segment_name_help), field(text.description, description));
    dialog.show([naming, ways, place, row(preview), shown], { action: text.save, act });
  });
}
