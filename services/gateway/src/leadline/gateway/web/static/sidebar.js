import { call, everyPage } from "./api.js";
import { button, byId, element, text } from "./dom.js";

/** Each table with what can be measured in it and what it can be broken down by. */
export function showTables(description, insert) {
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

export async function showSaved(projectPath, { open, mayRemove, report }) {
  const path = `${projectPath}/saved-queries`;
  const entry = (record) => {
    const remove = button("×", "plain", () => {
      if (confirm(text.confirm_remove)) call("DELETE", `${path}/${record.id}`).then(() => item.remove(), report);
    });
    remove.ariaLabel = text.remove;
    const title = Object.assign(button(record.body.title, "title", () => open(record.body)), { title: record.body.title });
    const item = element("li", {}, title, mayRemove(record) && remove);
    return item;
  };
  const records = await everyPage(path);
  byId("saved").replaceChildren(...(records.length ? records.map(entry) : [element("li", { className: "quiet" }, text.no_saved)]));
}
