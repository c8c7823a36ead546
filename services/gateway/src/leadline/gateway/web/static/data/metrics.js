// The project's metrics: defining one in words, and naming, tagging and deleting those there are.
import { askBeforeLeaving, badge, badges, card, facts, field, fields, form, input, item, list, listed, problem, section, select, stack, submit } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, fill, say, text } from "../dom.js";
import { linkTo, may, operate } from "../frame.js";
import { packsSection } from "./packs.js";
import { known, refresh } from "./project.js";
import { reviewInDialog, saved } from "./revision.js";

const FORMATS = ["number", "money", "percent", "plain"];
const SEARCHED_FROM = 8;

function definer() {
  const name = input({ required: true, placeholder: text.metric_name_hint });
  const definition = input({ required: true, maxLength: 4000, placeholder: text.definition_hint });
  const preview = () => {
    const metric = { name: name.value.trim(), definition: definition.value.trim() };
    reviewInDialog(say("define_title", metric), "define_metric", metric, { onSaved: () => node.reset() });
  };
  const node = form(preview, card(element("div", { className: "definer" }, field(text.metric_name, name), field(text.definition, definition), submit(text.preview))));
  askBeforeLeaving(() => definition.value.trim() !== "");
  return section({ title: text.define_metric, help: text.define_help }, node);
}

const defining = definer();

async function explainConflict(error) {
  if (error.code !== "conflict") throw error;
  await refresh();
  throw new Error(text.metric_moved_on);
}

function edit(metric) {
  const dialog = new Dialog(metric.label);
  let version = known.description.version;
  const controls = {
    names: element("textarea", { rows: 3, value: metric.names.join("\n") }),
    description: element("textarea", { rows: 2, maxLength: 2000, value: metric.description }),
    format: select([...(metric.format ? [] : [["", text.detect]]), ...FORMATS.map((format) => [format, text[`format_${format}`]])], metric.format),
    unit: input({ value: metric.unit ?? "", required: Boolean(metric.unit) }),
    tags: input({ value: metric.tags.join(", "), maxLength: 4000 }),
  };
  const before = Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
  const isChanged = (name) => controls[name].value !== before[name];
  const read = (name) => (name === "names" ? controls.names.value.split("\n").map((line) => line.trim()).filter(Boolean) : controls[name].value.trim());
  const act = async () => {
    const semantics = ["names", "description", "format", "unit"].filter(isChanged).map((name) => [name, read(name)]);
    const steps = [
      semantics.length > 0 && ["set_metric_semantics", Object.fromEntries(semantics)],
      isChanged("tags") && ["set_metric_tags", { tags: listed(controls.tags.value) }],
    ];
    let revision;
    for (const [operation, change] of steps.filter(Boolean)) {
      revision = await operate(operation, { metric: metric.name, version, ...change }).catch(explainConflict);
      version = revision.version;
    }
    if (revision) await saved(revision);
    dialog.close();
  };
  dialog.show(
    [
      field(text.names, controls.names, text.names_hint),
      field(text.description, controls.description),
      field(text.tags, controls.tags, text.tags_hint),
      fields(field(text.format, controls.format), field(text.unit, controls.unit)),
    ],
    { action: text.save, act },
  );
}

function entry(metric) {
  const remove = () => reviewInDialog(say("delete_title", { name: metric.label }), "delete_metric", { metric: metric.name }, { action: text.remove, danger: true });
  const synonyms = metric.names.filter((name) => name !== metric.label);
  return item({
    title: metric.label,
    marks: metric.tags.map((tag) => badge(tag, "good")),
    about: element("span", { className: "brief" }, metric.description || metric.definition),
    more: () =>
      facts([
        [text.definition, metric.definition],
        [text.synonyms, synonyms.length > 0 && badges(synonyms.map((name) => badge(name)))],
      ]),
    actions: [
      element("a", { className: "plain", href: linkTo("/", { ask: metric.label }) }, text.send),
      may("set_metric_semantics") && button(text.edit, "plain", () => edit(metric)),
      may("delete_metric") && button(text.remove, "plain", remove),
    ],
  });
}

async function listSection() {
  const { metrics } = await operate("list_metrics");
  const shown = stack(list(metrics.map(entry), text.no_metrics));
  const search = input({ type: "search", placeholder: text.search_metrics, ariaLabel: text.search_metrics });
  search.oninput = () => {
    const words = search.value.trim().toLowerCase();
    const matches = (metric) => [metric.label, metric.description, ...metric.names, ...metric.tags].some((each) => each.toLowerCase().includes(words));
    fill(shown, list(metrics.filter(matches).map(entry), text.no_matches));
  };
  return section({ title: text.named_metrics, actions: metrics.length >= SEARCHED_FROM && search }, shown);
}

export const metricsPanel = {
  name: "metrics",
  isOffered: () => known.description !== null,
  async content() {
    const [metrics, packs] = await Promise.all([listSection(), may("apply_metric_pack") && packsSection().catch(problem)]);
    return [packs, may("define_metric") && defining, metrics];
  },
};
