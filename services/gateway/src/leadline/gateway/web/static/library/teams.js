// A project's groups, or its spaces.
import { badge, badges, dotted, field, input, item, list, section, showWhenReady, stack } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { memberEditor, readPeople } from "../members.js";
import { resourceList } from "./search.js";

/** In a group, one either manages it or is simply in it. */
const FORMS = { group: { rights: ["viewer", "owner"], labels: "group" }, space: {} };

function edit(kind, team, names, onSaved) {
  const { id, version, users = { [current.me.user_id]: "owner" }, groups = {} } = team;
  const dialog = new Dialog(id ? team.name : text[`${kind}_new`]);
  const name = input({ value: team.name ?? "", required: true });
  const description = input({ value: team.description ?? "", maxLength: 1000 });
  const members = memberEditor(kind === "space" ? { users, groups } : { users }, names, FORMS[kind]);
  const act = async () => {
    const body = { name: name.value.trim(), description: description.value, ...members.value() };
    await (id ? operate(`update_${kind}`, { id, version, ...body }) : operate(`create_${kind}`, body));
    dialog.close();
    await onSaved();
  };
  dialog.show([field(text.team_name, name), field(text.team_description, description), element("h4", {}, text.team_members), members.node], { action: text.save, act });
}

export function teamsPanel(kind) {
  const node = stack();
  const show = () => showWhenReady(node, content);

  async function content() {
    const people = await readPeople();
    const line = (team) => {
      const remove = () =>
        confirmThen({ title: say("delete_title", team), content: element("p", {}, text.team_delete_help), action: text.remove }, () => operate(`delete_${kind}`, { id: team.id }).then(show));
      const member = (of) => ([id, right]) => badge(dotted(people.names[of].get(id) ?? id, text[`${FORMS[kind].labels ?? "right"}_${right}`]));
      const members = ["users", "groups"].flatMap((of) => Object.entries(team[of]).map(member(of)));
      return item({
        title: team.name,
        about: dotted(team.description, say("team_count", { count: members.length })),
        actions: team.right === "owner" && may(`update_${kind}`) && [button(text.edit, "plain", () => edit(kind, team, people.names, show)), button(text.remove, "plain", remove)],
        more: async () => [badges(members), kind === "space" && (await resourceList({ space: team.id }, show))],
      });
    };
    const actions = may(`create_${kind}`) && button(text[`${kind}_new`], "primary", () => edit(kind, {}, people.names, show));
    return section({ title: text[`library_tab_${kind}s`], help: text[`${kind}_help`], actions }, list(people[`${kind}s`].map(line), text[`${kind}_none`]));
  }

  show();
  return node;
}
