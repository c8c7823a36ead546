import { nullOn } from "../api.js";
import { attempt, badge, badges, dotted, item, list, notes, pagedList, quiet, row, section, stack, when } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { may, operate } from "../frame.js";
import { changed } from "./changes.js";
import { editSilence } from "./silences.js";

const TONES = { open: "bad", acknowledged: "waiting", resolved: "good", sent: "good", pending: "waiting", failed: "bad" };
const PAGE = 50;

async function timeline({ events, acknowledged_at: at, acknowledged_by: user, note }) {
  const abouts = [...new Set(events.map(({ about }) => about).filter(Boolean))];
  const logs = await Promise.all(abouts.map((about) => operate("list_deliveries", { about, limit: 500 })));
  const deliveries = logs.flatMap(({ items }) => items);
  const outcome = ({ channel_name: name, status, error }) => Object.assign(badge(dotted(name, text[`delivery_${status}`]), TONES[status]), { title: error ?? "" });
  const entries = events.map((event) => {
    const sent = deliveries.filter((delivery) => delivery.message_id === event.message_id);
    const said = event.what === "opened" || event.what === "failed" ? event.text : "";
    return [event.at, [text[`alert_event_${event.what}`], said && quiet(said), sent.length > 0 && badges(sent.map(outcome))]];
  });
  if (at) entries.push([at, [say("alert_event_acknowledged", { user }), note && quiet(note)]]);
  entries.sort(([one], [other]) => new Date(one) - new Date(other));
  return element("ul", { className: "timeline" }, entries.map(([time, content]) => element("li", {}, element("time", {}, when(time)), element("div", {}, content))));
}

function report({ report_status: status, report_summary: summary, report_url: url }) {
  if (!status) return false;
  const state = status !== "done" && quiet(status === "failed" ? text.alert_report_failed : text.alert_report_waiting);
  // Its own address may be the public one, and the reader may have come by another.
  const link = url && status === "done" && element("a", { href: url.slice(url.lastIndexOf("/reports")) }, text.alert_open_report);
  return stack(element("div", { className: "row spread" }, element("h4", {}, text.alert_cause), link), state, notes(summary));
}

function line(incident, open = false) {
  const { id, status } = incident;
  const failure = stack();
  const act = (label, className, operation) => {
    const node = button(label, className, () => attempt(node, failure, () => operate(operation, { id }).then(changed)));
    return node;
  };
  const remove = () =>
    confirmThen({ title: text.alert_delete_incident, content: element("p", {}, incident.headline), action: text.remove }, () =>
      operate("delete_alert_incident", { id }).then(changed),
    );
  const more = async () => [
    incident.resolution && element("p", {}, incident.resolution),
    report(incident),
    stack(element("h4", {}, text.alert_history), await timeline(incident)),
    quiet(say("alert_of_rule", incident)),
    may("resolve_alert_incident") &&
      (status === "resolved"
        ? row(button(text.remove, "outlined", remove))
        : row(act(text.alert_resolve, "outlined", "resolve_alert_incident"), button(text.alert_silence, "outlined", () => editSilence(null, incident.rule_id)))),
  ];
  const node = item({
    title: incident.headline,
    marks: [badge(text[`alert_status_${status}`], TONES[status]), incident.periods > 1 && badge(say("alert_periods", { count: incident.periods }))],
    about: incident.last.text,
    actions: status === "open" && act(text.alert_acknowledge, "outlined", "acknowledge_alert_incident"),
    more,
    open,
  });
  failure.classList.add("item-body");
  node.append(failure);
  return node;
}

export const incidentList = (incidents) => list(incidents.map((incident) => line(incident)));

/** The one that a message links to comes first, however old it is. */
export async function incidentsPanel(linked) {
  const id = linked.get("incident");
  const wanted = id && (await operate("get_alert_incident", { id }).catch(nullOn(404, 422)));
  const read = async (cursor) => {
    const page = await operate("list_alert_incidents", { limit: PAGE, cursor });
    return { ...page, items: [...(wanted && cursor === null ? [wanted] : []), ...page.items.filter((each) => each.id !== id)] };
  };
  const incidents = await pagedList(read, (each) => line(each, each.id === id), text.alert_no_incidents);
  return section({ title: text.alert_tab_incidents, help: text.alert_incidents_help }, id && !wanted && notes([text.alert_incident_hidden], "warning"), incidents);
}
