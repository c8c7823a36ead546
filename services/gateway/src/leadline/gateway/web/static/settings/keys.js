import { badge, checkbox, choice, dotted, field, fields, input, item, section, select, when } from "../components.js";
import { Dialog, confirmThen } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, operate } from "../frame.js";
import { liveList, roleChoices, showOnce } from "./parts.js";

const DAY_MILLISECONDS = 86_400_000;
const LIFETIMES = [7, 30, 90, 365];

function addKey(user, onIssued) {
  const dialog = new Dialog(text.key_add);
  const name = input({ required: true, placeholder: text.key_name_example });
  const days = select([...LIFETIMES.map((count) => [String(count), say("key_days", { count })]), ["", text.key_never]], "90");
  const role = select([["", text.key_any_role], ...roleChoices()], "");
  const boxes = Object.keys(user.roles).sort().map((value) => checkbox({ value }));
  const projects = element("fieldset", { className: "field" }, element("legend", {}, text.key_projects));
  projects.append(element("small", { className: "quiet" }, text.key_projects_hint), element("div", { className: "choices" }, boxes.map((box) => choice(box, box.value))));

  async function issue() {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    const { key } = await operate("create_api_key", {
      user_id: user.user_id,
      name: name.value.trim(),
      role: role.value || null,
      projects: chosen.length ? chosen : null,
      expires_at: days.value ? new Date(Date.now() + days.value * DAY_MILLISECONDS) : null,
    });
    showOnce(dialog, key, text.key_once);
    onIssued();
  }

  dialog.show([field(text.key_name, name), fields(field(text.key_expiry, days), field(text.key_role, role)), boxes.length > 0 && projects], { action: text.key_create, act: issue });
}

export function keysPanel(user = current.me) {
  const keys = liveList(() => operate("list_api_keys", { user_id: user.user_id }), line, text.no_keys);

  function line(key) {
    const hasExpired = key.expires_at !== null && new Date(key.expires_at) < Date.now();
    const revoke = () =>
      confirmThen({ title: say("key_revoke_title", key), content: element("p", {}, text.key_revoke_help), action: text.key_revoke }, () =>
        operate("revoke_api_key", { key_id: key.key_id }).then(keys.refresh),
      );
    const { role, projects } = key.scope ?? {};
    return item({
      title: key.name,
      marks: [hasExpired && badge(text.key_expired, "bad"), role && badge(text[`role_${role}`]), projects?.map((id) => badge(id))],
      about: dotted(
        key.hint,
        key.used_at ? say("key_used", { time: when(key.used_at) }) : text.key_unused,
        key.expires_at ? say("key_until", { time: when(key.expires_at) }) : text.key_for_ever,
      ),
      actions: Boolean(key.hint) && button(text.key_revoke, "plain", revoke),
    });
  }

  const isOwn = user === current.me;
  const actions = user.status !== "deactivated" && button(text.key_add, isOwn ? "primary" : "outlined", () => addKey(user, keys.refresh));
  return section({ title: text.settings_keys, help: isOwn && text.keys_help, actions }, keys.node);
}
