import { attempt, badge, card, dotted, facts, item, notes, pagedList, problem, quiet, row, section, stack, toast, when } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, fill, say, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { readChannels } from "../channels/picker.js";
import { openSharing } from "../sharing.js";
import { changed } from "./changes.js";
import { editRule } from "./form.js";
import { incidentList } from "./incidents.js";
import { seriesView } from "./series.js";
import { editSilence } from "./silences.js";

const TONES = { ok: "good", firing: "bad", late: "waiting", broken: "bad" };
const PAGE = 50;

function actions(info, outcome) {
  const { id, enabled } = info;
  const act = (label, className, run) => {
    const node = button(label, className, () => attempt(node, outcome, run));
    return node;
  };
  const test = (send) => async () => {
    const { summary, triggered, silenced } = await operate("test_alert_rule", { id, send });
    fill(outcome, Object.assign(notes([summary, silenced && text.alert_is_silenced].filter(Boolean), triggered ? "warning" : ""), { role: "status" }));
    if (send) toast(text.alert_test_sent);
  };
  const remove = () =>
    confirmThen({ title: text.alert_delete, content: [element("p", {}, info.title), quiet(text.alert_delete_help)], action: text.remove }, () =>
      operate("delete_alert_rule", { id }).then(changed),
    );
  const [isMine, owns] = [info.owner_id === current.me.user_id, info.right === "owner"];
  const mayTest = isMine || current.me.roles[current.project] === "admin";
  return row(
    mayTest && act(text.alert_test, "outlined", test(false)),
    may("update_alert_rule") && [
      isMine && button(text.edit, "outlined", () => editRule(info)),
      owns && button(text.alert_silence, "outlined", () => editSilence(null, id)),
      mayTest && act(text.alert_send_test, "plain", test(true)),
      (isMine || enabled) && info.right !== "viewer" && act(enabled ? text.alert_pause : text.alert_resume, "plain", () => operate("switch_alert_rule", { id, enabled: !enabled }).then(changed)),
      owns && button(text.share, "plain", () => openSharing("alert_rule", id, changed)),
    ],
    (isMine || owns) && button(text.remove, "plain", remove),
  );
}

/** A broken rule has no series, and must still be open to change. */
async function details(info) {
  const { id, rule } = info;
  const outcome = stack();
  const [series, { items: channels }] = await Promise.all([
    seriesView((of) => operate("get_alert_series", { id, of }), rule.condition.kind).catch(problem),
    readChannels(current.project),
  ]);
  const names = rule.channel_ids.map((wanted) => channels.find((channel) => channel.id === wanted)?.name ?? text.channel_gone);
  const about = facts([
    [text.alert_sent_to, names.join(", ") || text.alert_as_notice],
    [text.alert_checked, info.checked_at && when(info.checked_at)],
    [text.alert_next_check, info.next_check_at && when(info.next_check_at)],
  ]);
  return [series, about, actions(info, outcome), outcome];
}

const line = (info, open) =>
  item({
    title: info.title,
    marks: badge(text[`alert_state_${info.state}`], TONES[info.state]),
    about: dotted(info.detail || info.understood, info.owner_id !== current.me.user_id && say("alert_owner", info)),
    more: () => details(info),
    open,
  });

export async function rulesPanel(linked) {
  const read = (cursor) => operate("list_alert_rules", { limit: PAGE, cursor });
  const [first, open] = await Promise.all([read(null), operate("list_alert_incidents", { status: "open", limit: 5 })]);
  const add = may("create_alert_rule") && button(text.alert_add, "primary", () => editRule(null));
  if (!first.items.length) {
    const empty = card(element("h3", {}, text.alert_no_rules), quiet(add ? text.alert_no_rules_help : text.alert_no_rules_for_viewer), add);
    empty.classList.add("empty");
    return empty;
  }
  const all = open.next_cursor !== null && element("a", { href: "#incidents" }, text.alert_all_incidents);
  const rules = await pagedList((cursor) => (cursor === null ? first : read(cursor)), (info) => line(info, info.id === linked.get("rule")));
  return [
    open.items.length > 0 && section({ title: text.alert_open_incidents, actions: all }, incidentList(open.items)),
    section({ title: text.alert_tab_rules, actions: add }, rules),
  ];
}
