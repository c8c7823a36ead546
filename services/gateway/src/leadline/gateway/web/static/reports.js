import { problem, quiet, showWhenReady } from "./components.js";
import { byId, element, fill, text } from "./dom.js";
import { current, enter } from "./frame.js";
import { reportList } from "./reports/list.js";
import { rulesEditor } from "./reports/rules.js";
import { subscriptionList } from "./reports/subscriptions.js";
import { templateList } from "./reports/templates.js";
import { showReport } from "./reports/viewer.js";

const PANELS = { written: reportList, templates: templateList, subscriptions: subscriptionList, rules: rulesEditor };
const tabs = Object.keys(PANELS).map((name) => element("a", { href: `#${name}` }, text[`reports_tab_${name}`]));

function showPanel() {
  const tab = tabs.find((each) => each.hash === location.hash) ?? tabs[0];
  for (const each of tabs) each.ariaCurrent = each === tab ? "page" : null;
  // A node of its own, so that a slow panel cannot land on the next one.
  const node = element("div", { className: "panel" });
  fill(byId("content"), node);
  showWhenReady(node, PANELS[tab.hash.slice(1)]);
}

async function start() {
  const wanted = new URLSearchParams(location.search);
  await enter();
  if (wanted.has("id") && current.project) return showReport(wanted.get("id"));
  byId("lists").hidden = false;
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  byId("summary").textContent = current.projectName;
  fill(byId("tabs"), tabs);
  addEventListener("hashchange", showPanel);
  showPanel();
}

start().catch((error) => {
  byId("lists").hidden = false;
  fill(byId("content"), problem(error));
});
