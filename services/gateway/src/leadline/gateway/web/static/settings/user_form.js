// Invites a user, or edits one: their name, roles and attributes.
import { badge, badges, checkbox, choice, field, fields, input, listed, select, when } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, iconButton, say, text } from "../dom.js";
import { current, operate } from "../frame.js";
import { roleChoices, showOnce, userInput } from "./parts.js";

const shown = (value) => [value].flat().join(", ");
const pairBadges = (pairs) => pairs.length > 0 && badges(pairs.map(([name, value]) => badge([name, element("small", {}, value)])));

export const attributeBadges = (user) => pairBadges(Object.entries(user.attributes).map(([name, value]) => [name, shown(value)]));
export const roleBadges = (user) =>
  user.is_admin ? text.administrator_help : pairBadges(Object.entries(user.roles).map(([id, role]) => [id, text[`role_${role}`]])) || text.user_no_roles;

export const showLink = (dialog, user, link) => showOnce(dialog, link.url, say("link_once", { name: user, time: when(link.expires_at) }));

/** Rows of a name and a value. `controls` makes the two inputs of a row. */
function pairs(label, hint, addLabel, entries, controls) {
  const rows = element("div", { className: "pairs" });
  const add = (entry) => {
    const remove = iconButton("cross", text.remove, () => {
      line.dispatchEvent(new Event("input", { bubbles: true }));
      line.remove();
      more.focus();
    });
    const line = element("div", { className: "pair" }, controls(...entry), remove);
    return rows.appendChild(line);
  };
  const more = button(`+ ${addLabel}`, "plain", () => add([]).firstChild.focus());
  entries.forEach(add);
  function read() {
    const found = [...rows.children].map(({ children: [name, value] }) => [name.value.trim(), value.value]);
    const repeat = found.find(([name], at) => found.findIndex(([other]) => other === name) < at);
    if (repeat) throw new Error(say("user_repeat", { name: repeat[0] }));
    return found;
  }
  return { read, node: element("fieldset", { className: "field" }, element("legend", {}, label), hint && element("small", { className: "quiet" }, hint), rows, more) };
}

export function editUser(user, onSaved) {
  const dialog = new Dialog(user ? say("user_edit", user) : text.user_invite);
  const id = userInput({ value: user?.user_id ?? "", disabled: Boolean(user) });
  const name = input({ value: user?.name ?? "" });
  const isAdmin = checkbox({ checked: user?.is_admin ?? false, disabled: ["admin", current.me.user_id].includes(user?.user_id), onchange: () => (roles.node.hidden = isAdmin.checked || !projects.length) });
  const projects = Object.keys(current.me.roles).sort().map((each) => [each, each]);
  // An administrator's roles are those of their office, and not their own.
  const held = user && !user.is_admin ? { ...user.roles } : {};
  const first = !user && current.project ? [[current.project, "viewer"]] : Object.entries(held);
  const roles = pairs(text.user_roles, null, text.user_add_role, first, (project, role) => [
    select(projects, project, { ariaLabel: text.project }),
    select(roleChoices(), role, { ariaLabel: text.role }),
  ]);
  const stored = user?.attributes ?? {};
  const attributes = pairs(text.user_attributes, text.user_attributes_hint, text.user_add_attribute, Object.entries(stored), (key = "", value = "") => [
    input({ required: true, maxLength: 64, value: key, placeholder: "region", ariaLabel: text.user_attribute }),
    input({ maxLength: 40_000, value: shown(value), placeholder: text.user_values_example, ariaLabel: text.user_values }),
  ]);
  let version = user?.version;

  /** One that was not touched keeps its type, and any comma within it. */
  function valueOf(key, typed) {
    if (Object.hasOwn(stored, key) && shown(stored[key]) === typed) return stored[key];
    const values = listed(typed);
    return values.length === 1 ? values[0] : values;
  }

  async function save() {
    const user_id = id.value.trim();
    const wanted = isAdmin.checked ? held : Object.fromEntries(roles.read());
    const values = { user_id, name: name.value.trim() || null, is_admin: isAdmin.checked };
    values.attributes = Object.fromEntries(attributes.read().map(([key, typed]) => [key, valueOf(key, typed)]));
    if (!user) {
      showLink(dialog, user_id, await operate("invite_user", { ...values, roles: wanted }));
      return onSaved();
    }
    ({ version } = await operate("update_user", { ...values, version }));
    // What a former administrator had been given before is not shown, so it must not outlive the office.
    const isDemoted = user.is_admin && !isAdmin.checked;
    for (const [project_id] of projects) {
      if (isDemoted || held[project_id] !== wanted[project_id]) await operate("set_role", { project_id, user_id, role: wanted[project_id] ?? null });
    }
    dialog.close();
    onSaved();
  }

  isAdmin.onchange();
  dialog.show([fields(field(text.user_id, id), field(text.user_name, name)), choice(isAdmin, text.administrator, text.administrator_help), roles.node, attributes.node], {
    action: user ? text.save : text.user_make_invitation,
    act: save,
  });
}
