// Templates: a plan under a name, edited step by step.
import { attempt, dotted, field, fields, input, item, pagedList, quiet, row, section, select, stack, toast } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, fill, iconButton, language, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { openSharing } from "../sharing.js";
import { daysOf, openReport } from "./list.js";
import { frameOf } from "./showing.js";
import { editSubscription } from "./subscriptions.js";

const KINDS = ["figures", "trend", "breakdown", "table", "cause"];

export const periodOf = ({ period }) => (typeof period === "string" ? period : (daysOf(period) ?? ""));

const filtersOf = (filters) => filters.map((each) => `${each.field} ${each.op.replaceAll("_", " ")} ${each.values.join(", ")}`);

const inWords = ({ metrics, rows_of: table, dimensions, filters }) => dotted(metrics.join(", ") || table, dimensions.join(", "), ...filtersOf(filters));

/** A step keeps its typed query until a question is written in its place. */
function stepLine(step, onChange) {
  const kind = select(KINDS.map((name) => [name, text[`step_${name}`]]), step.kind, { ariaLabel: text.step_kind });
  const question = input({ maxLength: 4000, ariaLabel: text.step_question });
  const title = input({ value: step.title ?? "", placeholder: text.step_title, ariaLabel: text.step_title });
  const hint = () => {
    question.placeholder = step.query ? inWords(step.query) : text[`step_${kind.value}_hint`];
    question.required = !step.query && kind.value !== "cause";
  };
  question.toggleAttribute("data-typed", Boolean(step.query));
  kind.onchange = hint;
  hint();
  const changing = (act) => () => (act(), onChange());
  const up = Object.assign(button("↑", "plain", changing(() => node.previousElementSibling?.before(node))), { ariaLabel: text.step_up });
  const node = element("div", { className: "step" }, kind, question, title, row(up, iconButton("cross", text.remove, changing(() => node.remove()))));
  const asked = () => (question.value.trim() ? { query: null, question: question.value, history: null } : {});
  node.read = () => ({ ...step, kind: kind.value, title: title.value || null, ...asked() });
  return node;
}

/** A cause with no metric of its own looks at every step that measures something. */
function linked(steps) {
  const ids = (...kinds) => steps.filter((step) => kinds.includes(step.kind)).map((step) => step.id);
  const isThere = (id) => steps.some((step) => step.id === id);
  return steps.map((step) => {
    const isOpen = step.kind === "cause" && !step.query && !step.question;
    return { ...step, depends_on: isOpen ? ids("projects", "figures", "trend", "breakdown") : step.depends_on.filter(isThere) };
  });
}

export function editTemplate({ id, version, body }, onSaved = () => toast(text.template_saved)) {
  const dialog = new Dialog(id ? text.template_edit : text.template_new, { wide: true });
  const edited = () => (dialog.isEdited = true);
  const name = input({ value: body.name, required: true });
  const period = input({ value: periodOf(body.plan) });
  const lines = stack(body.plan.steps.filter((step) => step.kind !== "projects").map((step) => stepLine(step, edited)));
  const add = () => lines.append(stepLine({ id: `step-${Date.now().toString(36)}`, kind: "breakdown", depends_on: [] }, edited));
  const plan = () => ({
    ...body.plan,
    title: name.value === body.name ? body.plan.title : null,
    period: period.value === periodOf(body.plan) ? body.plan.period : period.value || null,
    steps: linked([...body.plan.steps.filter((step) => step.kind === "projects"), ...[...lines.children].map((line) => line.read())]),
  });
  const save = async () => {
    await operate(id ? "update_report_template" : "create_report_template", { ...(id && { id, version }), body: { ...body, name: name.value, plan: plan() } });
    dialog.close();
    await onSaved();
  };
  const status = stack();
  const preview = button(text.preview, "outlined", () =>
    attempt(preview, status, async () => {
      const report = await operate("preview_report", { plan: { ...plan(), title: plan().title ?? name.value }, language: body.language });
      dialog.show(frameOf(report), { action: text.save, act: save, back: showForm });
    }),
  );
  const scope = filtersOf(body.plan.filters);
  const heading = [fields(field(text.template_name, name), field(text.period, period, text.template_period_hint)), scope.length > 0 && quiet(dotted(text.filters, ...scope))];
  const content = [heading, section({ title: text.template_steps, help: text.template_steps_help }, lines), row(button(text.step_add, "outlined", add), preview), status];
  const showForm = () => dialog.show(content, { action: text.save, act: save });
  showForm();
}

function draft(onSaved) {
  const dialog = new Dialog(text.template_new);
  const wish = input({ required: true, maxLength: 4000, value: text.report_of_week });
  const act = async () => {
    const planned = await operate("plan_report", { description: wish.value, language: language === "zh" ? language : null });
    dialog.close();
    editTemplate({ body: { name: planned.plan.title ?? wish.value.slice(0, 200), plan: planned.plan, language: planned.language } }, onSaved);
    if (planned.notes.length) toast(planned.notes[0]);
  };
  dialog.show(field(text.template_wish, wish, text.template_wish_hint), { action: text.template_draft, act });
}

export async function templateList() {
  const [list, status] = [stack(), stack()];
  const show = async () => fill(list, await pagedList((cursor) => operate("list_report_templates", { cursor }), line, text.no_templates));

  function line(record) {
    const { id, body, grants, right } = record;
    const acting = (label, act) => button(label, "plain", ({ target }) => attempt(target, status, act));
    const remove = () =>
      confirmThen({ title: say("delete_title", body), content: element("p", {}, text.template_delete_help), action: text.remove }, () => operate("delete_report_template", { id }).then(show));
    return item({
      title: body.name,
      about: dotted(periodOf(body.plan), say("template_steps_count", { count: body.plan.steps.length }), grants.project && text.template_is_shared),
      actions: [
        acting(text.report_write, () => operate("start_report", { template_id: id, language: null }).then(openReport)),
        may("create_subscription") && button(text.subscribe, "plain", () => editSubscription({ name: body.name, template_id: id }, body.plan)),
        right !== "viewer" && button(text.edit, "plain", () => editTemplate(record, show)),
        right === "owner" && [button(text.share, "plain", () => openSharing("report_template", id, show)), button(text.remove, "plain", remove)],
      ],
    });
  }

  await show();
  const actions = may("create_report_template") && button(text.template_new, "primary", () => draft(show));
  return section({ title: text.reports_tab_templates, help: text.templates_help, actions }, status, list);
}
