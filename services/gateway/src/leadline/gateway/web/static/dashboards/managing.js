// What is done to a dashboard as a whole, and to its tabs.
import { field, input, quiet, row, select } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { linkTo, operate } from "../frame.js";
import { openSharing } from "../sharing.js";
import { editSubscription } from "../reports/subscriptions.js";
import { titleOf } from "./board.js";

export const openDashboard = ({ id }) => location.assign(linkTo("/dashboards", { id }));

/** `save` takes the title. `removal` has the `label`, the `help` and the `act` of a button that deletes. */
export function askForTitle(heading, value, save, { more, removal } = {}) {
  const dialog = new Dialog(heading);
  const title = input({ value, required: true, pattern: ".*\\S.*" });
  const remove = () => {
    dialog.close();
    confirmThen({ title: say("delete_title", { name: value }), content: element("p", {}, removal.help), action: text.remove }, removal.act);
  };
  const act = async () => {
    const next = await save(title.value.trim());
    dialog.isEdited = false;
    dialog.close();
    await next?.();
  };
  dialog.show([field(text.dash_title, title), more, removal && row(button(removal.label, "outlined", remove))], { action: text.save, act });
}

export function editSettings(board) {
  const act = () => operate("delete_dashboard", { id: board.id }).then(() => location.assign(linkTo("/dashboards")));
  const removal = board.record.right === "owner" && { label: text.dash_delete, help: text.dash_delete_help, act };
  askForTitle(text.dash_settings, titleOf(board.record.body), (title) => board.change("configure_dashboard", { title }).then(() => () => board.load()), { removal });
}

/** With no `tab`, a new one. */
export function editTab(board, tab) {
  const { tabs } = board.record.body;
  if (!tab) return askForTitle(text.dash_add_tab, "", (title) => board.change("add_tab", { title }).then(() => () => board.open(board.record.body.tabs.at(-1).id)));
  const position = select(tabs.map((_, at) => [String(at), String(at + 1)]), String(tabs.findIndex(({ id }) => id === tab.id)));
  const removal = tabs.length > 1 && { label: text.dash_delete_tab, help: text.dash_delete_tab_help, act: () => board.change("remove_tab", { tab_id: tab.id }).then(() => board.open(null)) };
  const save = (title) => board.change("change_tab", { tab_id: tab.id, title, position: Number(position.value) }).then(() => () => board.load());
  askForTitle(text.dash_edit_tab, titleOf(tab), save, { more: field(text.dash_position, position), removal });
}

export const duplicate = (board) => operate("duplicate_dashboard", { id: board.id }).then(openDashboard);

export const share = (board) => openSharing("dashboard", board.id, () => board.load());

export function subscribe(board) {
  const { id, tabId: tab_id, controls } = board;
  const create = (how) => operate("subscribe_to_dashboard", { id, tab_id, controls, ...how });
  editSubscription({ create, help: quiet(say("dash_subscribe_help", { tab: titleOf(board.tab) })) }, controls ?? board.record.body.controls);
}
