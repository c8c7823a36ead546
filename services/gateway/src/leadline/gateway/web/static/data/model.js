// The model in words, and the ways to change all of it at once.
import { badge, badges, checkbox, choice, dotted, facts, item, list, notes, quiet, section } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { exportModel, importModel } from "./interchange.js";
import { known } from "./project.js";
import { review, reviewInDialog } from "./revision.js";

export const redraft = () => reviewInDialog(text.redraft, "redraft_semantic_model", {}, { above: () => quiet(text.redraft_help) });

function suggestionBox({ target, description, synonyms, formula, filters }, box) {
  const tests = filters.map((filter) => `${filter.field} ${filter.op} ${filter.values.join(", ")}`);
  const lines = [description, formula && dotted(`= ${formula}`, ...tests), synonyms.length > 0 && say("also_called", { names: synonyms.join(", ") })];
  const label = element("span", { className: "item-title" }, element("b", {}, target), formula && badge(text.new_metric, "good"));
  return choice(box, label, lines.filter(Boolean).map((line) => element("span", { className: "line" }, line)));
}

function suggest() {
  const dialog = new Dialog(text.suggestions, { wide: true });
  return dialog.wait(async () => {
    // With no input to get wrong, this refusal can only be for want of a language model.
    const reply = await operate("suggest_model_changes").catch((error) => (error.code === "invalid_input" ? null : Promise.reject(error)));
    if (!reply) return dialog.show([element("b", {}, text.no_language_model), quiet(text.no_language_model_help)]);
    const { suggestions, discarded } = reply;
    const dropped = discarded > 0 && quiet(say("suggestions_discarded", { count: discarded }));
    if (!suggestions.length) return dialog.show([element("p", {}, text.no_suggestions), dropped]);
    const boxes = suggestions.map(() => checkbox());
    const all = checkbox({ onchange: () => boxes.forEach((box) => (box.checked = all.checked)) });
    const each = element("div", { className: "choices ruled" }, suggestions.map((suggestion, at) => suggestionBox(suggestion, boxes[at])));
    const show = () => dialog.show([quiet(text.suggestions_help), choice(all, text.select_all), each, dropped], { action: text.preview, act });
    const act = async () => {
      const chosen = suggestions.filter((_, at) => boxes[at].checked);
      if (!chosen.length) throw new Error(text.choose_some);
      await review(dialog, "accept_model_suggestions", { suggestions: chosen }, { back: show });
    };
    show();
  }, text.suggesting);
}

function tableEntry(table, open) {
  const terms = (all, tone) =>
    all.length > 0 && badges(all.map((term) => Object.assign(badge(term.label, tone), { title: dotted(term.name, term.about, term.values.join(", ")) })));
  return item({
    title: table.label,
    marks: table.label !== table.name && element("code", { className: "quiet" }, table.name),
    about: dotted(table.row && say("row_is", { row: table.row }), table.joins.length > 0 && say("joins_to", { tables: table.joins.join(", ") })),
    open,
    more: () =>
      facts([
        [text.dated_by, table.time],
        [text.tab_metrics, terms(table.metrics, "good")],
        [text.measures, terms(table.measures, "good")],
        [text.dimensions, terms(table.dimensions)],
      ]),
  });
}

function tools() {
  const offered = [
    known.model?.source && ["redraft_semantic_model", text.redraft, redraft],
    known.description && ["suggest_model_changes", text.suggest, suggest],
    ["import_semantic_model", text.import, () => importModel()],
    ["export_semantic_model", text.export, exportModel],
  ].filter((tool) => tool && may(tool[0]));
  return offered.length > 0 && offered.map(([, label, act]) => button(label, "outlined", act));
}

export const modelPanel = {
  name: "model",
  isOffered: () => Boolean(known.description ?? known.model),
  content() {
    const { description = "", tables = [], segments = [], rules = [], notes: remarks = [] } = known.description ?? {};
    return [
      section(
        { title: text.tables, actions: tools() },
        description ? quiet(description) : null,
        notes(remarks),
        list(tables.map((table) => tableEntry(table, tables.length <= 3)), text.no_tables),
      ),
      segments.length > 0 && section({ title: text.segments }, list(segments.map(({ label, about }) => item({ title: label, about })))),
      rules.length > 0 && section({ title: text.rules }, notes(rules)),
    ];
  },
};
