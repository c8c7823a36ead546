import { call, everyPage, messageOf } from "../api.js";
import { toast } from "../components.js";
import { button, byId, element, iconButton, text } from "../dom.js";
import { current } from "../frame.js";
import { insert } from "./composer.js";

/** Each table with what can be measured in it and what it can be broken down by. */
export function showTables(description) {
  const term = (className) => (item) =>
    Object.assign(button(item.label, className, () => insert(item.label)), { title: item.about || item.values.join(", ") });
  const section = (label, measured, dimensions = []) => {
    const terms = element("div", { className: "terms" });
    const fill = () => terms.replaceChildren(...measured.map(term("measured")), ...dimensions.map(term("")));
    return element("details", { ontoggle: fill }, element("summary", {}, label), terms);
  };
  byId("tables").replaceChildren(
    ...(description.metrics.length ? [section(text.metrics, description.metrics)] : []),
    ...description.tables.map((table) => section(table.label, [...table.metrics, ...table.measures], table.dimensions)),
  );
}

/** Choosing one sends the list an `open` event, with the saved query as its `detail`. */
export async function listSaved() {
  const { project } = current;
  const list = byId("saved");
  const path = `/v1/projects/${encodeURIComponent(project)}/saved-queries`;
  const entry = ({ id, right, body }) => {
    const remove = iconButton("trash", text.remove, () => {
      if (confirm(text.confirm_remove)) call("DELETE", `${path}/${id}`).then(listSaved).catch((error) => toast(messageOf(error)));
    });
    const title = Object.assign(button(body.title, "title", () => list.dispatchEvent(new CustomEvent("open", { detail: body }))), { title: body.title });
    return element("li", {}, title, right === "owner" && element("span", { className: "tools" }, remove));
  };
  const records = await everyPage(path);
  list.replaceChildren(...(records.length ? records.map(entry) : [element("li", { className: "quiet" }, text.no_saved)]));
}
