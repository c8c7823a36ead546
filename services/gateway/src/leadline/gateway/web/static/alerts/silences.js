import { badge, dotted, field, fields, input, item, list, section, select } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { changed } from "./changes.js";

const TONES = { active: "waiting" };
const HOURS = [1, 4, 24, 72, 168];

const isAdmin = () => current.me.roles[current.project] === "admin";
/** The server gives these in the project's zone, which is how they are shown and entered. */
const onTheWall = (time) => time?.slice(0, 16) ?? "";

async function ruleTitles() {
  const titles = new Map();
  for (let cursor = null; ; ) {
    const page = await operate("list_alert_rules", { limit: 500, cursor });
    for (const { id, title } of page.items) titles.set(id, title);
    if ((cursor = page.next_cursor) === null) return titles;
  }
}

export function editSilence(saved, ruleId = "") {
  const dialog = new Dialog(saved ? text.alert_edit_silence : text.alert_add_silence);
  const given = saved?.silence ?? { rule_id: ruleId };
  dialog.wait(async () => {
    const [titles, { time_zone: zone }] = await Promise.all([ruleTitles(), operate("describe_data")]);
    const scopes = [["", text.alert_my_rules], ...(isAdmin() ? [["everyone", text.alert_all_rules]] : []), ...titles];
    const scope = select(scopes, given.everyone ? "everyone" : (given.rule_id ?? ""));
    const lengths = HOURS.map((hours) => [String(hours), say(hours < 48 ? "alert_for_hours" : "alert_for_days", { count: hours < 48 ? hours : hours / 24 })]);
    const kind = select([...lengths, ["once", text.alert_between], ["daily", text.alert_every_day]], given.daily_from ? "daily" : given.end ? "once" : "4");
    const [start, end] = [given.start, given.end].map((time) => input({ type: "datetime-local", value: onTheWall(time), required: true }));
    const [from, to] = [given.daily_from ?? "22:00", given.daily_to ?? "08:00"].map((time) => input({ type: "time", value: time.slice(0, 5), required: true }));
    const reason = input({ value: given.reason ?? "" });
    const pair = (first, last) => element("fieldset", {}, fields(field(text.alert_from, first, say("alert_in_zone", { zone })), field(text.alert_until, last)));
    const parts = { once: pair(start, end), daily: pair(from, to) };
    kind.onchange = () => Object.entries(parts).forEach(([name, part]) => (part.hidden = part.disabled = kind.value !== name));
    kind.onchange();
    const times = () =>
      ({ once: { start: start.value, end: end.value }, daily: { daily_from: from.value, daily_to: to.value } })[kind.value] ?? {
        end: new Date(Date.now() + kind.value * 3_600_000).toISOString(),
      };
    const act = async () => {
      const everyone = scope.value === "everyone";
      const silence = { everyone, rule_id: everyone ? null : scope.value || null, reason: reason.value, ...times() };
      await operate(saved ? "update_alert_silence" : "create_alert_silence", { id: saved?.id, version: saved?.version, silence });
      dialog.close();
      location.hash = "silences";
      changed();
    };
    dialog.show([field(text.alert_applies_to, scope), field(text.alert_silence_when, kind), parts.once, parts.daily, field(text.alert_reason, reason)], { action: text.save, act });
  });
}

export async function silencesPanel() {
  const [{ silences }, titles] = await Promise.all([operate("list_alert_silences"), ruleTitles()]);
  function line(saved) {
    const { silence, state, owner_id: owner } = saved;
    const isMine = owner === current.me.user_id;
    const title = titles.get(silence.rule_id) ?? (silence.everyone ? text.alert_all_rules : isMine ? text.alert_my_rules : say("alert_rules_of", saved));
    const span = silence.end
      ? [silence.start, silence.end].map((time) => onTheWall(time).replace("T", " ")).join(" – ")
      : say("alert_daily", { from: silence.daily_from.slice(0, 5), to: silence.daily_to.slice(0, 5) });
    const remove = () =>
      confirmThen({ title: text.alert_delete_silence, content: element("p", {}, text.alert_delete_silence_help), action: text.remove }, () =>
        operate("delete_alert_silence", { id: saved.id }).then(changed),
      );
    return item({
      title,
      marks: badge(text[`alert_silence_${state}`], TONES[state]),
      about: dotted(span, saved.time_zone, silence.reason, !isMine && say("alert_owner", saved)),
      actions: may("delete_alert_silence") && (isMine || isAdmin()) && [isMine && button(text.edit, "plain", () => editSilence(saved)), button(text.remove, "plain", remove)],
    });
  }
  const actions = may("create_alert_silence") && button(text.alert_add_silence, "primary", () => editSilence(null));
  return section({ title: text.alert_tab_silences, help: text.alert_silences_help, actions }, list(silences.map(line), text.alert_no_silences));
}
