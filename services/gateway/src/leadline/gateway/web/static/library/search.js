// Everything that the user can see in a project, by its words, kind, space and tag.
import { badge, dotted, field, fields, input, notes, pagedList, quiet, select, showWhenReady, stack, when } from "../components.js";
import { button, element, fill, say, text } from "../dom.js";
import { linkTo, operate } from "../frame.js";
import { readPeople } from "../members.js";
import { openSharing } from "../sharing.js";

const PAUSE_MILLISECONDS = 200;
const MOST_TAGS = 30;
const PLACES = {
  dashboard: (id) => linkTo("/dashboards", { id }),
  analysis: (id) => linkTo("/analyses", { id }),
  filter_template: (id) => `${linkTo("/analyses", { filter: id })}#filters`,
  saved_query: (id) => linkTo("/", { saved: id }),
  segment: (id) => linkTo("/segments", { id }),
  report: (id) => linkTo("/reports", { id }),
  report_template: () => `${linkTo("/reports")}#templates`,
  subscription: () => `${linkTo("/reports")}#subscriptions`,
  alert_rule: (rule) => linkTo("/alerts", { rule }),
};

export function resourceList(wanted, onChanged) {
  const line = ({ kind, id, title, owner_id: owner, right, tags, created_at: time }) => {
    const heading = element("div", { className: "item-title" }, element("b", {}, title), tags.map((tag) => badge(tag)));
    const link = element("a", { className: "item-text", href: PLACES[kind](id) }, heading, quiet(dotted(text[`kind_${kind}`], owner, when(time))));
    const share = right !== "viewer" && button(right === "owner" ? text.share : text.tags, "plain", () => openSharing(kind, id, onChanged));
    return element("div", { className: "item" }, link, element("div", { className: "item-actions" }, share));
  };
  const trouble = stack();
  const read = async (before) => {
    const { items, next_before: next, unavailable } = await operate("search_resources", { ...wanted, before });
    fill(trouble, notes(unavailable.map((kind) => say("library_unavailable", { kind: text[`kind_${kind}`] })), "warning"));
    return { items, next_cursor: next };
  };
  return pagedList(read, line, text.library_empty).then((list) => stack(trouble, list));
}

export async function searchPanel() {
  const { spaces } = await readPeople();
  const [found, tags] = [stack(), element("div", { className: "suggestions library-tags", role: "group", ariaLabel: text.tags })];
  let tag = null;
  let timer;
  const search = () => showWhenReady(found, () => resourceList({ text: words.value.trim() || null, kind: kind.value || null, space: space.value || null, tag }, refresh));
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MILLISECONDS);
  };
  const words = input({ type: "search", oninput });
  const kind = select([["", text.run_any], ...Object.keys(PLACES).map((each) => [each, text[`kind_${each}`]])], "", { onchange: search });
  const space = select([["", text.run_any], ...spaces.map((each) => [each.id, each.name])], "", { onchange: search });

  function choose(name) {
    tag = tag === name ? null : name;
    for (const each of tags.children) each.ariaPressed = String(each.value === tag);
    search();
  }

  async function refresh() {
    search();
    const counts = Object.entries((await operate("list_tags").catch(() => ({ tags: {} }))).tags).slice(0, MOST_TAGS);
    fill(tags, counts.map(([name, count]) => Object.assign(button(dotted(name, count), "suggestion", () => choose(name)), { value: name, ariaPressed: String(name === tag) })));
  }

  await refresh();
  return stack(fields(field(text.library_tab_search, words), field(text.library_kind, kind), spaces.length > 0 && field(text.kind_space, space)), tags, found);
}
