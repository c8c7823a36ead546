import { call } from "../api.js";
import { attempt, card, facts, field, fields, form, input, row, section, showWhenReady, stack, submit, toast } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, byId, element, say, setup, text } from "../dom.js";
import { operate } from "../frame.js";
import { attributeBadges, roleBadges } from "./user_form.js";

function profileSection(account) {
  const [name, status] = [input({ required: true, autocomplete: "name", value: account.name }), stack()];
  const save = (trigger) => attempt(trigger, status, () => operate("update_profile", { name: name.value.trim() }).then(() => toast(text.saved_done)));
  const rights = facts([[text.user_roles, roleBadges(account)], [text.user_attributes, attributeBadges(account)]]);
  const names = fields(field(text.user_id, input({ value: account.user_id, disabled: true })), field(text.user_name, name));
  return section({ title: text.settings_profile }, card(form(save, names, rights, row(submit(text.save)), status)));
}

function passwordSection({ user_id, has_password }) {
  const count = setup.limits.password;
  const secret = (autocomplete, more) => element("input", { type: "password", required: true, autocomplete, ...more });
  const [old, wanted, again, status] = [secret("current-password"), secret("new-password", { minLength: count }), secret("new-password"), stack()];
  const inWords = (error) => {
    const minutes = Math.ceil(error.details?.seconds / 60);
    const words = { forbidden: text.password_wrong, invalid_input: say("password_weak", { count }), too_many_attempts: say("too_many_attempts", { minutes }) };
    throw error.code in words ? new Error(words[error.code]) : error;
  };

  async function change() {
    if (wanted.value !== again.value) throw new Error(text.password_differs);
    await operate("change_password", { current_password: old.value || null, new_password: wanted.value }).catch(inWords);
    // That has ended every session, and so this one.
    await call("POST", "/signin/password", { user_id, password: wanted.value });
    toast(text.password_saved);
    await showWhenReady(byId("panel"), profilePanel);
  }

  const forManagers = input({ hidden: true, autocomplete: "username", value: user_id });
  const inputs = fields(has_password && field(text.password_current, old), field(text.password_new, wanted, say("password_hint", { count })), field(text.password_again, again));
  const action = submit(has_password ? text.password_change : text.password_set);
  return section(
    { title: text.password, help: has_password ? text.password_change_help : text.password_set_help },
    card(form((trigger) => attempt(trigger, status, change), forManagers, inputs, row(action), status)),
  );
}

function leakSection() {
  const ask = () =>
    confirmThen({ title: text.revoke_all_title, content: element("p", {}, text.revoke_all_help), action: text.revoke_all }, () =>
      operate("revoke_credentials").then(() => location.assign("/")),
    );
  return section({ title: text.revoke_all_section, help: text.revoke_all_help, actions: button(text.revoke_all, "outlined", ask) });
}

export async function profilePanel() {
  const account = await operate("get_account");
  return [profileSection(account), passwordSection(account), leakSection()];
}
