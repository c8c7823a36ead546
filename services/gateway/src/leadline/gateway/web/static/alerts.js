import { dotted, notes, pagedList, problem, quiet, section, working } from "./components.js";
import { byId, element, fill, say, text } from "./dom.js";
import { current, enter, linkTo, operate } from "./frame.js";
import { deliveryLine } from "./channels/log.js";
import { incidentsPanel } from "./alerts/incidents.js";
import { rulesPanel } from "./alerts/rules.js";
import { silencesPanel } from "./alerts/silences.js";
import { changes } from "./alerts/changes.js";

const POLL_MILLISECONDS = 1000;
const ALERT_KINDS = ["alert", "recovery"];

/** The notifier's log holds reports as well, so a page of it may have no alert at all. */
async function alertDeliveries(cursor) {
  const page = await operate("list_deliveries", { limit: 100, cursor });
  const items = page.items.filter((delivery) => ALERT_KINDS.includes(delivery.kind));
  return items.length || page.next_cursor === null ? { ...page, items } : alertDeliveries(page.next_cursor);
}

async function logPanel() {
  const actions = element("a", { href: linkTo("/channels") }, text.page_channels);
  const entries = await pagedList(alertDeliveries, (delivery) => deliveryLine(delivery), text.alert_no_log);
  return section({ title: text.alert_tab_log, help: text.alert_log_help, actions }, entries);
}

const PANELS = { rules: rulesPanel, incidents: incidentsPanel, silences: silencesPanel, log: logPanel };
const linked = new URLSearchParams(location.search);
let drawing, timer;

async function showPanel() {
  const name = Object.keys(PANELS).find((each) => location.hash === `#${each}`) ?? "rules";
  const tab = (each) => element("a", { href: `#${each}`, ariaCurrent: each === name ? "page" : null }, text[`alert_tab_${each}`]);
  fill(byId("tabs"), Object.keys(PANELS).map(tab)).hidden = false;
  if (byId("panel").dataset.name !== name) fill(byId("panel"), working()).dataset.name = name;
  const mine = (drawing = PANELS[name](linked).catch(problem));
  const content = await mine;
  if (drawing === mine) fill(byId("panel"), content);
}

/** A rule that has just been saved is checked within moments, and the page then shows the outcome. */
async function showStatus(wasDue) {
  clearTimeout(timer);
  const { rules, open_incidents: open, due, status } = await operate("get_watcher_status");
  byId("summary").textContent = dotted(current.projectName, say("alert_rules_count", { count: rules }), open > 0 && say("alert_open_count", { count: open }));
  fill(byId("trouble"), status === "behind" && notes([text.alert_behind], "warning"));
  if (due && status === "ok") timer = setTimeout(() => showStatus(true).catch(report), POLL_MILLISECONDS);
  else if (wasDue) await showPanel();
}

const report = (error) => fill(byId("trouble"), problem(error));
const refresh = () => showStatus(false).then(showPanel).catch(report);

async function start() {
  await enter();
  if (!current.project) return fill(byId("panel"), quiet(text.no_data_ask));
  history.replaceState(null, "", linkTo(location.pathname) + (location.hash || (linked.has("incident") ? "#incidents" : "")));
  changes.addEventListener("change", refresh);
  addEventListener("hashchange", showPanel);
  await refresh();
}

start().catch(report);
