// What can be asked of a tile: its details, why it moved, and an alert on it. All keep the controls that applied.
import { field, notes, row, select, showWhenReady, stack, toast } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, failure, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { resultCard } from "../result.js";
import { changes } from "../alerts/changes.js";
import { draftRule } from "../alerts/form.js";

changes.addEventListener("change", () => toast(text.dash_alert_saved));

/** Each as its name and its label. A list of rows stands for their count. */
function metricsOf({ title, result: { query, columns, column_info: info } }) {
  if (!query.metrics.length) return [[`count(${query.rows_of ?? query.dimensions[0].split(".")[0]})`, title]];
  const own = [...columns.keys()].filter((at) => info[at].role === "metric" && !info[at].is_change && !/ in period \d+$/.test(columns[at]));
  // A cohort or a funnel is about its rates, and not about its size.
  const rates = columns.includes(query.metrics[0]) ? [] : own.filter((at) => info[at].format === "percent");
  return [...new Set([...rates, ...own])].map((at) => [columns[at], info[at].label]);
}

export function showDetails(board, view) {
  const { title, result, error, unapplied } = view.data;
  const dialog = new Dialog(title, { wide: true });
  const then = (act) => () => {
    dialog.close();
    act();
  };
  const remove = () => board.change("remove_tile", { tile_id: view.tile.id }).then(() => board.load());
  const editing = row(
    button(text.edit, "outlined", then(() => board.later("forms", "editTile", view))),
    button(text.dash_remove_tile, "outlined", then(() => confirmThen({ title: say("delete_title", { name: title }), content: element("p", {}, text.dash_remove_tile_help), action: text.remove }, remove))),
  );
  dialog.show([board.mayEdit && editing, notes(unapplied.map((each) => [each.text, each.reason].filter(Boolean).join(": ")), "warning"), error && failure(error.message), result && resultCard(result, {})]);
}

export function askWhy(_, { data }) {
  const { filters, related, time, period, compare, metrics: own, dimensions } = data.result.query;
  const dialog = new Dialog(say("dash_why_of", data), { wide: true });
  const [metrics, shown] = [metricsOf(data), stack()];
  const metric = select(metrics, metrics[0][0], { onchange: () => ask(), oninput: (event) => event.stopPropagation() });
  const ask = (within = []) =>
    showWhenReady(shown, async () => {
      const previous = { metrics: [metric.value], filters, related, time, period, compare: period ? compare.slice(0, 1) : [], dimensions: own.length ? dimensions : [] };
      const { result } = await operate("analyze_anomaly", { query_text: "why", previous, filters: within });
      const offers = { run: (query) => operate("query_data", { query }), drill: (_, step) => ask([...within, ...step.filters]) };
      return [element("p", { className: "explanation" }, result.summary), resultCard(result, offers)];
    });
  dialog.show([metrics.length > 1 && field(text.metric, metric), shown]);
  ask();
}

export function alertMe(_, { data }) {
  const { filters, related, time, grain, metrics, dimensions } = data.result.query;
  const judged = ["hour", "week", "month"].includes(grain) ? grain : "day";
  draftRule({ metric: metricsOf(data)[0][0], filters, related, time, dimension: metrics.length ? dimensions[0] : null, grain: judged });
}
