// The project's dashboards.
import { badge, dotted, pagedList, quiet, when } from "../components.js";
import { button, element, say, text } from "../dom.js";
import { current, linkTo, may, operate } from "../frame.js";
import { titleOf } from "./board.js";
import { askForTitle, openDashboard } from "./managing.js";

function line({ id, body, tags, owner_id: owner, updated_at: updated }) {
  const count = body.tabs.reduce((sum, { tiles }) => sum + tiles.length, 0);
  const whose = owner.startsWith("(") ? badge(text.dash_starter, "good") : owner !== current.me.user_id && badge(owner);
  const title = element("div", { className: "item-title" }, element("b", {}, titleOf(body)), whose, tags.map((tag) => badge(tag)));
  const about = quiet(dotted(body.tabs.map(titleOf).join(", "), say("dash_tiles", { count }), when(updated)));
  return element("div", { className: "item" }, element("a", { className: "item-text", href: linkTo("/dashboards", { id }) }, title, about));
}

export async function dashboardList() {
  const save = (title) => operate("create_dashboard", { body: { title, controls: { period: "last 30 days" } } }).then((record) => () => openDashboard(record));
  const create = may("create_dashboard") && button(text.dash_new, "primary", () => askForTitle(text.dash_new, "", save));
  const heading = element("header", { className: "board-heading" }, element("div", {}, element("h2", {}, text.page_dashboards), quiet(current.projectName)), create);
  return [heading, current.project ? await pagedList((cursor) => operate("list_dashboards", { cursor }), line, text.dash_none) : quiet(text.no_data_ask)];
}
