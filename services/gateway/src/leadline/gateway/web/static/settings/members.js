import { attempt, badge, field, fields, item, quiet, section, select, stack, toast } from "../components.js";
import { Dialog, confirmThen } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { liveList, roleChoices, userInput } from "./parts.js";

/** A change of one's own role changes what the page may offer. */
async function setRole(user_id, role) {
  await operate("set_role", { user_id, role });
  if (user_id === current.me.user_id) location.reload();
}

function addMember(onAdded) {
  const dialog = new Dialog(text.project_member_add);
  const [user, role] = [userInput(), select(roleChoices(), "viewer")];
  async function add() {
    await setRole(user.value.trim(), role.value).catch((error) => Promise.reject(error.code === "not_found" ? new Error(text.project_member_unknown) : error));
    dialog.close();
    onAdded();
  }
  dialog.show([fields(field(text.user_id, user), field(text.role, role)), quiet(text.roles_help)], { action: text.project_member_add, act: add });
}

export function membersPanel() {
  const members = liveList((cursor) => operate("list_members", { cursor }), line, text.no_users);
  const status = stack();

  function controls(member) {
    const role = select(roleChoices(), member.role, { ariaLabel: say("project_member_role", member) });
    role.onchange = () =>
      attempt(role, status, async () => {
        try {
          while (member.role !== role.value) {
            const wanted = role.value;
            await setRole(member.user_id, wanted);
            member.role = wanted;
          }
          toast(text.saved_done);
        } finally {
          role.value = member.role;
        }
      });
    const remove = () =>
      confirmThen({ title: say("project_member_remove_title", member), content: element("p", {}, text.project_member_remove_help), action: text.project_member_remove }, () =>
        setRole(member.user_id, null).then(members.refresh),
      );
    return [role, button(text.project_member_remove, "plain", remove)];
  }

  function line(member) {
    const isEditable = may("set_role") && !member.is_admin;
    return item({
      title: member.name,
      marks: [!isEditable && badge(member.is_admin ? text.administrator : text[`role_${member.role}`]), !member.is_active && badge(text.user_deactivated, "bad")],
      about: member.name !== member.user_id && member.user_id,
      actions: isEditable && controls(member),
    });
  }

  const actions = may("set_role") && button(text.project_member_add, "primary", () => addMember(members.refresh));
  return section({ title: say("members_of", { name: current.projectName }), actions }, status, members.node, quiet(text.roles_help));
}
