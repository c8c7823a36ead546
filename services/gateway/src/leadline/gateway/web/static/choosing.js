// Inputs for the parts of a query. Each has an `element`, and a `value` to call.
import { field, input, select, stack } from "./components.js";
import { button, element, icon, iconButton, text } from "./dom.js";
import { operate } from "./frame.js";
import { filtersInput } from "./alerts/subject.js";

/** What there is to choose from, as this user sees it. */
export async function readChoices() {
  const [data, { items: events }] = await Promise.all([operate("describe_data"), operate("list_events")]);
  return { ...data, events };
}

export const periodText = (period) => (typeof period === "object" && period ? `${period.start ?? "…"} – ${period.end ?? "…"}` : (period ?? ""));

export function periodInput(given, label = text.period, placeholder = text.period_example) {
  const control = input({ value: periodText(given), placeholder, maxLength: 300 });
  return { element: field(label, control), value: () => (control.value === periodText(given) ? given : control.value.trim()) || null };
}

/** Any number of what `make` gives, between `least` and `most`. */
export function several(make, given, { label, least = 0, most, className = "one-of" }) {
  const parts = [];
  const count = () => {
    adder.hidden = parts.length >= most;
    for (const { remover } of parts) remover.disabled = parts.length <= least;
  };
  function add(value) {
    const remove = () => {
      parts.splice(parts.indexOf(part), 1);
      line.remove();
      count();
      adder.focus();
    };
    const part = { ...make(value), remover: iconButton("cross", text.take_out, remove) };
    const line = element("div", { className }, part.element, part.remover);
    parts.push(part);
    adder.before(line);
    count();
    return line;
  }
  const adder = button([icon("plus"), label], "plain", () => add().querySelector("select, input").focus());
  const node = element("div", { className: "stack filters" }, adder);
  given.forEach((value) => add(value));
  return { element: node, value: () => parts.map((part) => part.value()) };
}

/** What is stored and no longer on offer stays chosen, so that saving reports it. */
export const selectKeeping = (choices, chosen, label = chosen) => select(!chosen || choices.some(([value]) => value === chosen) ? choices : [[chosen, label], ...choices], chosen);

export const eventSelect = (events, chosen) => selectKeeping(events.map(({ rows, label }) => [rows, label]), chosen);

const isOfSegment = ({ op }) => op.endsWith("segment");

/** On any field, and on segments. */
export function conditionsInput(data, given = [], { withSegments = true } = {}) {
  const tables = data.tables.map((table) => ({ ...table, dimensions: [...table.dimensions, ...table.measures] }));
  const plain = filtersInput({ tables }, given.filter((each) => !isOfSegment(each)), () => {});
  function membership(filter = { op: "in_segment" }) {
    const op = select(["in_segment", "not_in_segment"].map((each) => [each, text[each]]), filter.op, { ariaLabel: text.alert_test_kind });
    const name = Object.assign(selectKeeping(data.segments.map((each) => [each.name, each.label]), filter.field, text.segment_gone), { ariaLabel: text.kind_segment });
    return { element: element("div", { className: "pair" }, op, name), value: () => ({ field: name.value, op: op.value }) };
  }
  const segments = several(membership, given.filter(isOfSegment), { label: text.segment_add, most: 10 });
  segments.element.hidden = !given.some(isOfSegment) && !(withSegments && data.segments.length);
  return { element: element("div", { className: "stack filters" }, plain.element, segments.element), value: () => [...plain.value(), ...segments.value()] };
}

export const group = (label, ...children) => element("fieldset", { className: "field" }, element("legend", {}, label), stack(children));

export function filterText(data, { field: name, op, values }) {
  const terms = [...data.segments, ...data.tables.flatMap((table) => [...table.dimensions, ...table.measures])];
  const label = terms.find((term) => term.name === name)?.label;
  if (isOfSegment({ op })) return `${text[op]} ${label ?? text.segment_gone}`;
  return [label ?? name, text[`alert_op_${op}`] ?? op.replaceAll("_", " "), values.join(", ")].join(" ").trim();
}
