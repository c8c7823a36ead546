import { attempt, field, fields, input, listed, quiet, row, select, stack } from "../components.js";
import { conditionsInput, eventSelect, group, periodInput, readChoices, several } from "../choosing.js";
import { Dialog } from "../dialog.js";
import { button, element, fill, text } from "../dom.js";
import { saveRecord } from "../records.js";
import { grainInput, metricsInput, splitInput } from "./inputs.js";
import { analysisResult } from "./showing.js";

const number = (value, more) => input({ type: "number", value: value ?? "", min: 1, ...more });

function eventInput(data, events, given = {}, ...more) {
  const [rows, filters] = [eventSelect(events, given.rows), conditionsInput(data, given.filters, { withSegments: false })];
  return {
    element: stack(element("div", { className: "pair" }, field(text.event, rows), more), filters.element),
    value: () => ({ rows: rows.value, filters: filters.value() }),
  };
}

function stepInput(data, given) {
  const name = input({ value: given?.name ?? "" });
  const event = eventInput(data, data.events, given, field(text.funnel_step_name, name));
  return { element: event.element, value: () => ({ ...event.value(), name: name.value || null }) };
}

/** The inputs that are particular to each kind. */
const KINDS = {
  trend(data, given) {
    const metrics = metricsInput(data, given.metrics);
    return { element: metrics.element, value: () => ({ metrics: metrics.value() }) };
  },
  funnel(data, given) {
    const usual = [0, 1].map((at) => ({ rows: data.events[at]?.rows }));
    const steps = several((each) => stepInput(data, each), given.steps ?? usual, { label: text.funnel_add_step, least: 2, most: 12, className: "one-of boxed" });
    const hours = number(given.within_hours ?? 168, { min: 0, step: "any", required: true });
    return {
      element: [group(text.funnel_steps, steps.element), fields(field(text.funnel_within, hours))],
      value: () => ({ steps: steps.value(), within_hours: Number(hours.value) }),
    };
  },
  retention(data, given) {
    const returns = eventInput(data, data.events.filter((each) => each.has_cohorts), given.returns);
    const unit = select(["day", "week", "month"].map((each) => [each, text[`by_${each}`]]), given.unit);
    const ages = input({ value: (given.ages ?? [1, 3, 7, 14, 30]).join(", "), required: true });
    return {
      element: [group(text.retention_returns, returns.element), fields(field(text.retention_unit, unit), field(text.retention_ages, ages))],
      value: () => ({ returns: returns.value(), unit: unit.value, ages: listed(ages.value) }),
    };
  },
  campaign(data, given) {
    const metrics = metricsInput(data, given.metrics);
    const [start, end] = [given.start, given.end].map((day) => input({ type: "date", value: day ?? "", required: true }));
    const [before, after] = [given.days_before, given.days_after].map((days) => number(days, { max: 366, placeholder: text.campaign_as_long }));
    return {
      element: [metrics.element, fields(field(text.campaign_start, start), field(text.campaign_end, end), field(text.campaign_before, before), field(text.campaign_after, after))],
      value: () => ({ metrics: metrics.value(), start: start.value, end: end.value, days_before: before.value || null, days_after: after.value || null }),
    };
  },
};

export function editAnalysis(record, onSaved) {
  const dialog = new Dialog(record.id ? text.analysis_edit : text.analysis_new, { wide: true });
  dialog.wait(async () => {
    const [data, given] = [await readChoices(), record.body ?? { title: "", of: { kind: "trend" }, period: text.analysis_usual_period }];
    const title = input({ value: given.title, required: true });
    const kind = select(Object.keys(KINDS).map((each) => [each, text[`analysis_${each}`]]), given.of.kind);
    const [period, split, filters] = [periodInput(given.period), splitInput(data, given.dimensions), conditionsInput(data, given.filters)];
    const [place, shown] = [stack(), stack()];
    let own, grain;
    kind.onchange = () => {
      const isAsGiven = kind.value === given.of.kind;
      own = KINDS[kind.value](data, isAsGiven ? given.of : {});
      grain = grainInput(isAsGiven ? given.grain : null, { funnel: text.analysis_in_total, retention: text.analysis_automatic }[kind.value]);
      fill(place, quiet(text[`analysis_${kind.value}_help`]), own.element, kind.value !== "campaign" && fields(period.element, grain.element, split.element));
      fill(shown);
    };
    kind.onchange();
    const analysis = () => ({
      of: { kind: kind.value, ...own.value() },
      filters: filters.value(),
      ...(kind.value !== "campaign" && { period: period.value(), grain: grain.value(), dimensions: split.value() }),
    });
    const preview = button(text.preview, "outlined", () =>
      attempt(preview, shown, async () => fill(shown, await analysisResult(kind.value, { analysis: analysis() })).scrollIntoView({ block: "nearest" })),
    );
    const act = async () => {
      await onSaved(await saveRecord("analysis", record, { title: title.value, ...analysis() }));
      dialog.close();
    };
    dialog.show([fields(field(text.team_name, title), field(text.library_kind, kind)), place, group(text.filters, filters.element), row(preview), shown], { action: text.save, act });
  });
}
