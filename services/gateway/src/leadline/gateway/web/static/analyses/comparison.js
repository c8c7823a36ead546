import { attempt, card, fields, form, stack, submit } from "../components.js";
import { conditionsInput, group, periodInput, readChoices, several } from "../choosing.js";
import { fill, text } from "../dom.js";
import { operate } from "../frame.js";
import { resultCard } from "../result.js";
import { grainInput, metricsInput, splitInput } from "./inputs.js";
import { readTemplates, templateInput } from "./templates.js";

export async function comparisonPanel() {
  const [data, templates] = await Promise.all([readChoices(), readTemplates()]);
  const periods = several((each) => periodInput(each), text.compare_example.split(", "), { label: text.compare_add, least: 2, most: 12 });
  const parts = {
    metrics: metricsInput(data),
    periods: { ...periods, value: () => periods.value().filter(Boolean) },
    dimensions: splitInput(data),
    grain: grainInput(null, text.analysis_in_total),
    filter_template_id: templateInput(templates),
    filters: conditionsInput(data),
  };
  const [go, shown] = [submit(text.compare_go), stack()];
  const compare = () =>
    attempt(go, shown, async () => {
      const result = await operate("compare_periods", Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.value()])));
      fill(shown, resultCard(result, {})).scrollIntoView({ block: "nearest" });
    });
  const subject = fields(parts.metrics.element, periods.element);
  subject.classList.add("halves");
  const options = fields(parts.dimensions.element, parts.grain.element, parts.filter_template_id.element);
  return [form(compare, card(subject, options, group(text.filters, parts.filters.element), go)), shown];
}
