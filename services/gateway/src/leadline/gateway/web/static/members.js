// Choosing a project's users and groups, each with a right.
import { everyPage } from "./api.js";
import { quiet, select, stack } from "./components.js";
import { element, fill, iconButton, say, text } from "./dom.js";
import { current } from "./frame.js";

export const RIGHTS = ["viewer", "editor", "owner"];

export async function readPeople() {
  const all = (what) => everyPage(`/v1/projects/${encodeURIComponent(current.project)}/${what}`);
  const [members, groups, spaces] = await Promise.all(["members", "groups", "spaces"].map(all));
  const nameOf = ({ user_id: id, name }) => (name === id ? id : `${name} (${id})`);
  const names = { users: new Map(members.map((each) => [each.user_id, nameOf(each)])), groups: new Map(groups.map((each) => [each.id, each.name])) };
  return { names, groups, spaces };
}

/** `given` has `users` and may have `groups`, each a map of ids to rights. `value()` gives the same, as edited. */
export function memberEditor(given, names, { rights = RIGHTS, labels = "right", except } = {}) {
  const chosen = structuredClone(given);
  const lines = stack();
  const adding = element("select", { ariaLabel: text.member_add });

  function line(kind, id) {
    const name = names[kind].get(id) ?? (kind === "users" ? id : text.group_gone);
    const right = select(rights.map((each) => [each, text[`${labels}_${each}`]]), chosen[kind][id], { ariaLabel: say("right_of", { name }) });
    right.onchange = () => (chosen[kind][id] = right.value);
    const remove = iconButton("cross", say("member_remove", { name }), () => {
      delete chosen[kind][id];
      draw();
      adding.focus();
    });
    return element("div", { className: "member" }, element("span", {}, name, kind === "groups" && quiet(text.kind_group)), right, remove);
  }

  function draw() {
    const kinds = Object.keys(chosen);
    fill(lines, kinds.map((kind) => Object.keys(chosen[kind]).map((id) => line(kind, id))));
    const others = (kind) => [...names[kind]].filter(([id]) => !Object.hasOwn(chosen[kind], id) && id !== except);
    const choices = (kind) => element("optgroup", { label: text[`member_${kind}`] }, others(kind).map(([id, name]) => new Option(name, `${kind} ${id}`)));
    fill(adding, new Option(`${text.member_add}…`, ""), kinds.filter((kind) => others(kind).length).map(choices));
  }

  adding.onchange = () => {
    const [kind, id] = adding.value.split(" ");
    if (id) chosen[kind][id] = rights[0];
    draw();
  };
  draw();
  return { node: element("div", { className: "stack members" }, lines, adding), value: () => chosen };
}
