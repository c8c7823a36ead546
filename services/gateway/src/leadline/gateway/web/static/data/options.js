// The options of a load, for files that do not speak for themselves.
import { checkbox, choice, field, fields, folded, input, listed, row, select, stack } from "../components.js";
import { button, element, text } from "../dom.js";

const TYPES = ["text", "integer", "number", "date", "timestamp", "timestamptz", "boolean"];
const CHOICES = {
  mode: ["add", "update", "replace_dates", "replace"],
  date_order: ["day_first", "month_first", "year_first"],
  decimal: ["point", "comma"],
  unclear_rows: ["totals", "data"],
  part_days: ["keep", "replace"],
  unmatched: ["keep", "replace"],
};
const FLAG = /(?<![\w“-])--([a-z-]+)/;

export const typeName = (type) => text[`type_${type}`];

/** Messages name options as the command does. Here they go by their labels in the form. */
export const withOptionLabels = (message) =>
  message.split(FLAG).map((part, at) => {
    if (at % 2 === 0) return part;
    const label = text[`option_${part.replaceAll("-", "_")}`];
    return label ? element("span", { className: "option-name" }, label) : `--${part}`;
  });

function columnTypes() {
  const [lines, pairs] = [stack(), []];
  const add = () => {
    const pair = [input({ ariaLabel: text.column, placeholder: text.column }), select(TYPES.map((type) => [type, typeName(type)]), "text", { ariaLabel: text.option_type })];
    pairs.push(pair);
    lines.append(fields(pair));
    pair[0].focus();
  };
  return {
    node: [lines, row(button(text.set_type, "outlined", add))],
    read: () => Object.fromEntries(pairs.filter(([name]) => name.value.trim()).map(([name, type]) => [name.value.trim(), type.value])),
  };
}

export function loadOptions() {
  const readers = {};
  const option = (name, control, read = (value) => value.trim() || undefined) => {
    readers[name] = () => read(control.value);
    return field(text[`option_${name}`], control);
  };
  const hinted = (name, more) => input({ placeholder: text[`option_${name}_hint`], ...more });
  const words = (name) => option(name, hinted(name, { maxLength: 4000 }), listed);
  const oneOf = (name) => {
    const unset = ["", { mode: text.mode_auto, date_order: text.detect, decimal: text.detect }[name] ?? text.ask_me];
    return option(name, select([unset, ...CHOICES[name].map((value) => [value, text[`${name}_${value}`]])]));
  };
  const flag = (name) => {
    const box = checkbox();
    readers[name] = () => box.checked;
    return choice(box, text[`option_${name}`]);
  };
  const types = columnTypes();
  readers.types = types.read;
  return {
    table: option("table", hinted("table")),
    more: folded(
      text.options,
      fields(
        oneOf("mode"),
        words("key"),
        words("sheets"),
        option("header_row", hinted("header_row", { type: "number", min: 0, max: 1000 }), (value) => (value ? Number(value) : undefined)),
        oneOf("date_order"),
        oneOf("decimal"),
        option("encoding", hinted("encoding")),
        option("delimiter", hinted("delimiter")),
        words("empty"),
        ["unclear_rows", "part_days", "unmatched"].map(oneOf),
      ),
      element("div", { className: "choices" }, ["keep_totals", "again", "other_columns", "separate"].map(flag)),
      types.node,
    ),
    read: () => Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read()])),
  };
}
