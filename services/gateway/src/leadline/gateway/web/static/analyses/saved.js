import { badge, form, showWhenReady, stack } from "../components.js";
import { periodInput, periodText } from "../choosing.js";
import { element, text } from "../dom.js";
import { recordsPanel } from "../records.js";
import { editAnalysis } from "./form.js";
import { analysisResult } from "./showing.js";
import { readTemplates, templateInput } from "./templates.js";

async function details({ id, body }) {
  const [template, period, shown] = [templateInput(await readTemplates()), periodInput(null, text.analysis_other_period), stack()];
  const run = () => showWhenReady(shown, () => analysisResult(body.of.kind, { id, filter_template_id: template.value(), period: period.value() }));
  const controls = form(run, template.element, body.of.kind !== "campaign" && [period.element, element("button", { className: "outlined" }, text.analysis_apply)]);
  controls.className = "viewing";
  template.element.onchange = run;
  run();
  return [controls, shown];
}

export const savedPanel = (linked) =>
  recordsPanel({
    kind: "analysis",
    plural: "analyses",
    linked,
    marks: ({ body }) => badge(text[`analysis_${body.of.kind}`], "good"),
    about: ({ body }) => periodText(body.of.start ? body.of : body.period),
    details,
    edit: editAnalysis,
  });
