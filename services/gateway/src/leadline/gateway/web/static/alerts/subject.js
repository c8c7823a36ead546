// The part of a rule's form that says what is watched: the metric, its filters, and a dimension.
import { field, input, listed, select } from "../components.js";
import { button, element, icon, iconButton, say, text } from "../dom.js";

const OPERATORS = ["in", "not_in", "gt", "gte", "lt", "lte", "contains"];
const FORMULA = "(formula)";

/** Grouped by table. What a rule names and the list lacks is offered as it is. */
function groupedSelect(groups, chosen, first = [], last = []) {
  const option = ([value, label]) => new Option(label, value);
  const grouped = groups.filter(([, choices]) => choices.length).map(([label, choices]) => element("optgroup", { label }, choices.map(option)));
  const node = element("select", {}, first.map(option), grouped, last.map(option));
  if (chosen && ![...node.options].some(({ value }) => value === chosen)) node.prepend(option([chosen, chosen]));
  node.value = chosen || node.options[0].value;
  return node;
}

const named = ({ name, label }) => [name, label];

export function metricInput(data, chosen) {
  const ofTable = ({ name, label, metrics, measures }) => [
    ...metrics.map(named),
    ...measures.map((measure) => [`sum(${measure.name})`, say("alert_sum_of", measure)]),
    [`count(${name})`, say("alert_count_of", { label })],
  ];
  const groups = [...data.tables.filter(({ time }) => time).map((table) => [table.label, ofTable(table)]), [text.alert_other_metrics, data.metrics.map(named)]];
  const choice = groupedSelect(groups, chosen, [], [[FORMULA, text.alert_a_formula]]);
  const formula = input({ placeholder: "retention(7)", maxLength: 300, hidden: true, ariaLabel: text.alert_a_formula });
  choice.onchange = () => (formula.hidden = choice.value !== FORMULA);
  return { element: field(text.metric, [choice, formula]), value: () => (formula.hidden ? choice.value : formula.value) };
}

export const dimensionSelect = (data, chosen, first) =>
  groupedSelect(data.tables.map((table) => [table.label, table.dimensions.filter(({ name }) => name !== table.time).map(named)]), chosen, first);

export function filtersInput(data, given, onChange) {
  const samples = new Map(data.tables.flatMap(({ dimensions }) => dimensions.map(({ name, values }) => [name, values])));
  const rows = new Map();
  function add(filter) {
    const name = dimensionSelect(data, filter.field ?? [...samples].find(([, values]) => values.length)?.[0]);
    const op = select([...new Set([...OPERATORS, filter.op])].map((each) => [each, text[`alert_op_${each}`] ?? each.replaceAll("_", " ")]), filter.op);
    const written = filter.values.join(", ");
    const values = input({ value: written, maxLength: 4000, ariaLabel: text.alert_values });
    [name.ariaLabel, op.ariaLabel] = [text.alert_field, text.alert_test_kind];
    name.onchange = () => (values.placeholder = samples.get(name.value)?.slice(0, 3).join(", ") ?? "");
    name.onchange();
    const remove = () => {
      rows.delete(line);
      line.remove();
      onChange();
    };
    const line = element("div", { className: "filter" }, name, op, values, iconButton("cross", text.alert_remove_filter, remove));
    // Values that were not touched stay as they are, with any commas in them.
    rows.set(line, () => ({ field: name.value, op: op.value, values: values.value === written ? filter.values : listed(values.value) }));
    adder.before(line);
    return values;
  }
  const adder = button([icon("plus"), text.alert_add_filter], "plain", () => add({ op: "in", values: [] }).focus());
  const node = element("div", { className: "stack filters" }, adder);
  given.forEach(add);
  return { element: node, value: () => [...rows.values()].map((read) => read()) };
}
