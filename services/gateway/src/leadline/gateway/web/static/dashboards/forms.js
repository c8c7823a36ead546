// The forms of a tile, and of the shared controls.
import { conditionsInput } from "../choosing.js";
import { checkbox, choice, field, fields, input, quiet, select, stack } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, fill, text } from "../dom.js";
import { operate } from "../frame.js";
import { titleOf } from "./board.js";

const SHOWS = ["auto", "kpi", "line", "area", "bar", "pie", "table"];

/** With no `view`, a new one. */
export function editTile(board, view) {
  const { tile = {}, data } = view ?? {};
  const dialog = new Dialog(view ? text.dash_edit_tile : text.dash_add_tile);
  const question = input({ required: !view, maxLength: 4000, placeholder: view ? (data.result?.understood.text ?? "") : text.dash_question_hint });
  const title = input({ value: tile.title ?? "", placeholder: text.dash_title_hint });
  const show = select(SHOWS.map((name) => [name, text[`dash_show_${name}`]]), tile.show ?? "auto");
  const tab = select(board.record.body.tabs.map((each) => [each.id, titleOf(each)]), board.tabId);
  const follows = checkbox();
  const offers = element("div", { className: "suggestions" });
  const offer = (words) => element("button", { type: "button", className: "suggestion", onclick: () => (question.value = words) }, words);
  const act = async () => {
    const content = { query_text: question.value.trim() || null, title: title.value.trim() || null, show: show.value, follows_period: follows.checked, tab_id: tab.value };
    // Only what was changed here, so that trying again after a conflict keeps the other's change.
    const isRetitled = content.title !== (tile.title ?? null);
    const changes = { title: isRetitled ? content.title : null, clears_title: isRetitled && !content.title, show: show.value === tile.show ? null : show.value };
    const saving = view ? board.change("change_tile", { ...content, ...changes, tile_id: tile.id }) : board.change("add_tile", content);
    await saving.catch((error) => {
      fill(offers, error.details?.suggestions?.map(offer));
      throw error;
    });
    dialog.close();
    await board.open(tab.value);
    if (!view) board.grid.lastElementChild?.scrollIntoView({ block: "nearest" });
  };
  const look = fields(field(text.dash_show, show), field(text.dash_tab, tab));
  const asked = field(text.dash_question, question, view ? text.dash_question_kept : text.dash_question_help);
  dialog.show([asked, offers, field(text.dash_title, title), look, choice(follows, text.dash_follows, text.dash_follows_hint)], { action: view ? text.save : text.dash_add, act });
}

export function editControls(board, given, set) {
  const dialog = new Dialog(text.dash_controls, { wide: true });
  dialog.wait(async () => {
    const [data, templates] = await Promise.all([operate("describe_data"), operate("list_filter_templates", { limit: 500 })]);
    const [words, start, end] = [input({ placeholder: text.dash_all_time, maxLength: 300 }), input({ type: "date" }), input({ type: "date" })];
    const rows = stack();
    let filters;
    function take({ period, filters: each }) {
      [words.value, start.value, end.value] = typeof period === "string" ? [period, "", ""] : ["", period?.start ?? "", period?.end ?? ""];
      words.placeholder = words.value || !period ? text.dash_all_time : "";
      fill(rows, (filters = conditionsInput(data, each)).element);
    }
    const period = () => (start.value || end.value ? { start: start.value || null, end: end.value || null } : words.value.trim() || null);
    words.oninput = () => (start.value = end.value = "");
    start.oninput = end.oninput = () => Object.assign(words, { value: "", placeholder: "" });
    const template = select([["", "–"], ...templates.items.map(({ body }, at) => [String(at), body.title])], "");
    template.onchange = () => template.value && take({ filters: templates.items[template.value].body.filters, period: templates.items[template.value].body.period ?? period() });
    take(given);
    const act = async () => {
      const controls = { period: period(), filters: filters.value() };
      // Controls that are refused stay in the form.
      await operate("run_dashboard", { id: board.id, tab_id: board.tabId, controls, wait_seconds: 0.001 });
      dialog.close();
      set(controls);
    };
    const days = fields(field(text.period, words, text.dash_period_hint), field(text.dash_from, start), field(text.dash_to, end));
    days.classList.add("thirds");
    dialog.show([templates.items.length > 0 && field(text.dash_template, template), days, element("h4", {}, text.filters), rows, quiet(text.dash_controls_help)], { action: text.dash_apply, act });
  });
}
