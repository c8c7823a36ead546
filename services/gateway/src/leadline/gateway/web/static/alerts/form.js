// A rule's form. Its backtest follows every change, so that nobody saves a rule without seeing what it would do.
import { attempt, checkbox, choice, field, fields, folded, input, problem, quiet, select, stack, working } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, fill, say, text } from "../dom.js";
import { current, operate } from "../frame.js";
import { channelPicker } from "../channels/picker.js";
import { changed } from "./changes.js";
import { seriesView } from "./series.js";
import { dimensionSelect, filtersInput, metricInput } from "./subject.js";

const PAUSE_MILLISECONDS = 400;
const NEW_RULE = { filters: [], grain: "day", condition: { kind: "agent_driven" }, channel_ids: [], report: true };
const USUAL = { op: "lt", percent: 20, against: "week_ago", direction: "both", sensitivity: "normal", guidance: "" };
const REPEATS = [60, 240, 1440];

const choices = (prefix, names, chosen) => select(names.map((name) => [name, text[`alert_${prefix}_${name}`]]), chosen);
const number = (value, properties) => input({ type: "number", step: "any", value: value ?? "", ...properties });
const numberIn = (control) => (control.value === "" ? null : Number(control.value));
const thirds = (...children) => Object.assign(fields(children), { className: "fields thirds" });

function conditionInput(given) {
  const start = (name) => given[name] ?? USUAL[name];
  const kind = choices("kind", ["agent_driven", "change", "threshold"], given.kind);
  const controls = {
    op: choices("test", ["lt", "lte", "gt", "gte", "eq"], start("op")),
    threshold: number(given.threshold, { required: true }),
    direction: choices("direction", ["both", "fall", "rise"], start("direction")),
    percent: number(start("percent"), { required: true, min: 0 }),
    against: choices("against", ["week_ago", "yesterday", "month_ago", "year_ago", "previous"], start("against")),
    sensitivity: choices("sensitivity", ["low", "normal", "high"], start("sensitivity")),
  };
  const guidance = input({ value: start("guidance"), maxLength: 1000 });
  const own = { threshold: ["op", "threshold"], change: ["direction", "percent", "against"], agent_driven: ["direction", "sensitivity"] };
  const labelled = Object.entries(controls).map(([name, control]) => [name, field(text[`alert_${name}`], control, text[`alert_${name}_hint`])]);
  const advice = field(text.alert_guidance, guidance, text.alert_guidance_hint);
  kind.onchange = () => {
    for (const [name, node] of labelled) node.hidden = controls[name].disabled = !own[kind.value].includes(name);
    advice.hidden = kind.value !== "agent_driven";
  };
  kind.onchange();
  const read = (name) => [name, controls[name].type === "number" ? numberIn(controls[name]) : controls[name].value];
  const value = () => ({ kind: kind.value, ...Object.fromEntries(own[kind.value].map(read)), ...(advice.hidden ? {} : { guidance: guidance.value }) });
  return { element: thirds(field(text.alert_kind, kind), labelled.map(([, node]) => node)), advice, value };
}

function backtestView(readRule) {
  const body = stack(working());
  let latest, timer, shown;
  async function run() {
    const rule = readRule();
    const asked = JSON.stringify(rule);
    if (asked === shown) return;
    shown = asked;
    const { kind, threshold, percent } = rule.condition;
    const isUnfinished = !rule.metric || threshold === null || percent === null || rule.filters.some(({ op, values }) => !values.length && text[`alert_op_${op}`]);
    const mine = (latest = isUnfinished ? quiet(text.alert_unfinished) : seriesView((of) => operate("backtest_alert_rule", { rule, of }), kind).catch(problem));
    body.ariaBusy = "true";
    const content = await mine;
    if (mine === latest) fill(body, content).ariaBusy = "false";
  }
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(run, PAUSE_MILLISECONDS);
  };
  return { element: element("section", { className: "backtest stack" }, element("h4", {}, text.alert_backtest), body), run, soon };
}

function sentenceInput(value, onRead) {
  const status = stack();
  const words = input({ value, placeholder: text.alert_sentence_hint, maxLength: 500 });
  const read = () => words.value.trim() && attempt(trigger, status, async () => onRead((await operate("read_alert_text", { text: words.value })).rule, words.value));
  const trigger = button(text.alert_fill_in, "outlined", read);
  words.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    read();
  };
  return [element("div", { className: "sentence" }, field(text.alert_sentence, words), trigger), status];
}

async function showForm(dialog, data, saved, given, sentence = "") {
  const backtest = backtestView(() => ({ ...watched(), late_after_hours: numberIn(patience) }));
  const metric = metricInput(data, given.metric);
  const filters = filtersInput(data, given.filters, backtest.soon);
  const dimension = dimensionSelect(data, given.dimension, [["", text.alert_whole]]);
  const grain = choices("grain", ["hour", "part", "day", "week", "month"], given.until_hour ? "part" : given.grain);
  const hour = select(Array.from({ length: 23 }, (_, n) => [String(n + 1), `${String(n + 1).padStart(2, "0")}:00`]), String(given.until_hour ?? 12));
  const cut = field(text.alert_until_hour, hour);
  grain.onchange = () => (cut.hidden = grain.value !== "part");
  grain.onchange();
  const condition = conditionInput(given.condition);
  const channels = await channelPicker(current.project, given.channel_ids);
  const [name, report] = [input({ value: given.name ?? "", placeholder: text.alert_name_hint }), checkbox({ checked: given.report })];
  const every = (minutes) => [String(minutes), say("alert_every_hours", { count: minutes / 60 })];
  const repeat = select([["", text.alert_no_repeat], ...[...new Set([...REPEATS, given.repeat_minutes ?? 60])].map(every)], String(given.repeat_minutes ?? ""));
  const patience = number(given.late_after_hours, { min: 0, max: 2400, step: 1 });

  const watched = () => ({
    metric: metric.value(),
    filters: filters.value(),
    related: given.related,
    time: given.time,
    dimension: dimension.value || null,
    grain: cut.hidden ? grain.value : "day",
    until_hour: cut.hidden ? null : Number(hour.value),
    condition: condition.value(),
  });
  const act = async () => {
    const sending = { name: name.value.trim() || null, channel_ids: channels.value(), report: report.checked, repeat_minutes: numberIn(repeat) };
    const rule = { ...given, ...watched(), ...sending, late_after_hours: numberIn(patience) };
    await operate(saved ? "update_alert_rule" : "create_alert_rule", { id: saved?.id, version: saved?.version, rule });
    dialog.close();
    changed();
  };
  const onRead = (rule, words) => showForm(dialog, data, saved, { ...rule, channel_ids: rule.channel_ids.length ? rule.channel_ids : channels.value() }, words);
  const content = stack(
    !saved && sentenceInput(sentence, onRead),
    thirds(metric.element, field(text.alert_dimension, dimension), field(text.alert_grain, grain), cut),
    filters.element,
    condition.element,
    backtest.element,
    channels.element,
    choice(report, text.alert_with_report, text.alert_notice_hint),
    folded(text.alert_more, thirds(field(text.metric_name, name), field(text.alert_repeat, repeat), field(text.alert_patience, patience, text.alert_patience_hint)), condition.advice),
  );
  content.oninput = backtest.soon;
  dialog.show(content, { action: text.save, act });
  backtest.run();
}

export const draftRule = (given) => editRule(undefined, given);

export function editRule(saved, given = {}) {
  const dialog = new Dialog(saved ? text.alert_edit : text.alert_add, { wide: true });
  dialog.wait(async () => showForm(dialog, await operate("describe_data"), saved, saved?.rule ?? { ...NEW_RULE, ...given }));
}
