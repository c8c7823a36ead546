import { attempt, badge, dotted, facts, item, row, section, stack, when } from "../components.js";
import { Dialog, confirmThen } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, operate } from "../frame.js";
import { keysPanel } from "./keys.js";
import { liveList, userSearch } from "./parts.js";
import { attributeBadges, editUser, roleBadges, showLink } from "./user_form.js";

const TONES = { invited: "waiting", deactivated: "bad" };

export function usersPanel() {
  const search = userSearch();
  const users = liveList((cursor) => operate("list_users", { search: search.value.trim() || null, cursor }), line, text.no_users, [search]);

  function reset(user, label) {
    const dialog = new Dialog(label);
    const act = async () => {
      showLink(dialog, user.user_id, await operate("reset_password", { user_id: user.user_id }));
      users.refresh();
    };
    dialog.show(element("p", {}, say(user.status === "invited" ? "user_reinvite_help" : "user_reset_help", user)), { action: text.user_make_link, act, danger: user.has_password });
  }

  function details(user) {
    const status = stack();
    const change = (operation) => operate(operation, { user_id: user.user_id }).then(users.refresh);
    const deactivate = () =>
      confirmThen({ title: say("user_deactivate_title", user), content: element("p", {}, text.user_deactivate_help), action: text.user_deactivate }, () => change("deactivate_user"));
    const reactivate = button(text.user_reactivate, "outlined", () => attempt(reactivate, status, () => change("reactivate_user")));
    const label = user.status === "invited" ? text.user_reinvite : text.user_reset;
    const isOther = user.user_id !== current.me.user_id;
    const ofActive = isOther && [button(label, "outlined", () => reset(user, label)), user.user_id !== "admin" && button(text.user_deactivate, "outlined", deactivate)];
    return [
      facts([[text.user_roles, roleBadges(user)], [text.user_attributes, attributeBadges(user)]]),
      isOther && row(user.status === "deactivated" ? reactivate : ofActive),
      status,
      keysPanel(user),
    ];
  }

  function line(user) {
    return item({
      title: user.name,
      marks: [user.is_admin && badge(text.administrator, "good"), user.status in TONES && badge(text[`user_${user.status}`], TONES[user.status])],
      about: dotted(user.name !== user.user_id && user.user_id, user.signed_in_at ? say("user_signed_in", { time: when(user.signed_in_at) }) : text.user_never_signed_in),
      actions: button(text.edit, "plain", () => editUser(user, users.refresh)),
      more: () => details(user),
    });
  }

  const invite = button(text.user_invite, "primary", () => editUser(null, users.refresh));
  return section({ title: text.settings_users, actions: [search, invite] }, users.node);
}
