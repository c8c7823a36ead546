import { badge, code, dotted, facts, field, fields, input, item, section, select } from "../components.js";
import { element, language, setup, text } from "../dom.js";
import { current, operate } from "../frame.js";
import { liveList, userInput } from "./parts.js";

/** The start of the reader's own day, or of one after it. */
function midnight(day, later = 0) {
  if (!day) return null;
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + later);
  return time.toISOString();
}

function line(entry) {
  const at = new Date(entry.at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
  return item({
    title: entry.operation,
    marks: entry.outcome !== "ok" && badge(entry.outcome, "bad"),
    about: dotted(at, entry.user_id || text.audit_nobody, entry.project_id),
    more: () => [entry.input.length > "{}".length && code(entry.input), facts([[text.audit_duration, `${entry.duration_ms} ms`], [text.audit_trace, entry.trace_id]])],
  });
}

export function auditPanel() {
  const any = ["", text.audit_any];
  const known = element("datalist", { id: "operations" }, Object.keys(setup.operations).sort().map((name) => new Option(name)));
  const filters = {
    user: userInput({ required: false }),
    operation: input({ maxLength: 100, autocapitalize: "none" }),
    project: select([any, ...Object.keys(current.me.roles).sort().map((id) => [id, id])], ""),
    outcome: select([any, ["ok", text.audit_ok], ["failed", text.audit_failed], ["forbidden", text.audit_forbidden]], ""),
    since: input({ type: "date", max: "9998-12-31" }),
    until: input({ type: "date", max: "9998-12-31" }),
    search: input({ type: "search" }),
  };
  filters.operation.setAttribute("list", known.id);

  function read(cursor) {
    const { user, since, until, ...rest } = Object.fromEntries(Object.entries(filters).map(([name, { value }]) => [name, value.trim() || null]));
    return operate("list_audit", { user_id: user, since: midnight(since), until: midnight(until, 1), ...rest, cursor });
  }

  const bar = fields(Object.entries(filters).map(([name, control]) => field(text[`audit_${name}`], control)), known);
  bar.classList.add("filters");
  return section({ title: text.settings_audit, help: text.audit_help }, bar, liveList(read, line, text.audit_none, Object.values(filters)).node);
}
