// The dialog that shares and tags any resource.
import { field, fields, input, listed, quiet, select, toast } from "./components.js";
import { Dialog } from "./dialog.js";
import { element, say, text } from "./dom.js";
import { operate } from "./frame.js";
import { memberEditor, readPeople } from "./members.js";

const STORES_FIGURES = ["report", "subscription", "alert_rule"];

const spelt = ({ users, groups, space, project }) => JSON.stringify([Object.entries(users).sort(), Object.entries(groups).sort(), space, project]);
const isSame = (one, other) => spelt(one) === spelt(other);

/** An editor can tag it, and only an owner can share it. */
export function openSharing(kind, id, onChanged = () => {}) {
  const dialog = new Dialog(text.share_title);
  dialog.wait(async () => {
    const [{ items }, { names, spaces }] = await Promise.all([operate("search_resources", { kind, id }), readPeople()]);
    if (!items.length) throw new Error(text.share_gone);
    const [{ title, owner_id: owner, right, grants: before, tags: oldTags }] = items;
    const people = memberEditor({ users: before.users, groups: before.groups }, names, { except: owner });
    const open = spaces.filter((each) => each.id === before.space || ["editor", "owner"].includes(each.right));
    const space = select([["", text.share_none], ...open.map((each) => [each.id, each.name])], before.space ?? "");
    const project = select([["", text.share_none], ["viewer", text.right_viewer], ["editor", text.right_editor]], before.project ?? "");
    const tags = input({ value: oldTags.join(", "), maxLength: 1000, disabled: right === "viewer" });
    const act = async () => {
      const wanted = listed(tags.value.toLowerCase());
      const [add, remove] = [wanted.filter((tag) => !oldTags.includes(tag)), oldTags.filter((tag) => !wanted.includes(tag))];
      if (add.length || remove.length) await operate("tag_resource", { kind, id, add, remove });
      const grants = { ...people.value(), space: space.value || null, project: project.value || null };
      if (right === "owner" && !isSame(grants, before)) await operate("share_resource", { kind, id, grants, before });
      dialog.close();
      toast(text.share_saved);
      await onChanged();
    };
    const sharing = element(
      "fieldset",
      { className: "stack", disabled: right !== "owner" },
      people.node,
      fields(field(text.share_project, project), field(text.kind_space, space)),
    );
    const help = STORES_FIGURES.includes(kind) ? text.share_figures_help : text.share_help;
    const content = [element("p", {}, element("b", {}, title), " · ", say("share_owner", { name: owner })), sharing, quiet(help), field(text.tags, tags, text.tags_help)];
    dialog.show(content, right === "viewer" ? {} : { action: text.save, act });
  });
}
