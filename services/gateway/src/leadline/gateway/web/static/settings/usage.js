import { badge, dotted, field, grid, input, item, quiet, section } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { liveList, userSearch } from "./parts.js";

function editQuota(usage, onSaved) {
  const dialog = new Dialog(say("quota_of", usage));
  const tokens = input({ type: "number", min: 0, max: 1e15, value: usage.has_own_quota ? usage.daily_tokens : "" });
  async function save() {
    await operate("set_token_quota", { user_id: usage.user_id, daily_tokens: tokens.value === "" ? null : Number(tokens.value) });
    dialog.close();
    onSaved();
  }
  dialog.show(field(text.quota_tokens, tokens, text.quota_hint), { action: text.save, act: save });
}

function byDay({ days }) {
  const rows = Object.keys(days).sort().reverse().map((day) => [day, days[day].toLocaleString("en")]);
  return rows.length ? grid(text.settings_usage, [{ label: text.usage_day }, { label: text.usage_tokens, className: "number" }], rows) : quiet(text.usage_none);
}

export function usagePanel() {
  const [search, isAdmin] = [userSearch(), may("set_token_quota")];
  const users = liveList((cursor) => operate("list_token_usage", { search: search.value.trim() || null, cursor }), line, text.no_users, [search]);

  function line(usage) {
    const { used, daily_tokens: quota } = usage;
    const total = Object.values(usage.days).reduce((sum, tokens) => sum + tokens, 0);
    return item({
      title: usage.name,
      marks: quota !== null && used >= quota && badge(text.quota_spent, "bad"),
      about: [
        dotted(usage.name !== usage.user_id && usage.user_id, say(quota === null ? "usage_today" : "usage_of_quota", usage), say("usage_month", { total })),
        quota > 0 && element("progress", { max: quota, value: used, ariaHidden: "true" }),
      ],
      actions: isAdmin && button(text.quota_set, "plain", () => editQuota(usage, users.refresh)),
      more: () => byDay(usage),
      open: !isAdmin,
    });
  }

  return section({ title: text.usage_title, help: text.usage_help, actions: isAdmin && search }, users.node);
}
