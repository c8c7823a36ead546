import { problem, quiet, showTabs } from "./components.js";
import { byId, fill, text } from "./dom.js";
import { current, enter } from "./frame.js";
import { reportList } from "./reports/list.js";
import { rulesEditor } from "./reports/rules.js";
import { subscriptionList } from "./reports/subscriptions.js";
import { templateList } from "./reports/templates.js";
import { showReport } from "./reports/viewer.js";

const PANELS = { written: reportList, templates: templateList, subscriptions: subscriptionList, rules: rulesEditor };

async function start() {
  const wanted = new URLSearchParams(location.search);
  await enter();
  if (wanted.has("id") && current.project) return showReport(wanted.get("id"));
  byId("lists").hidden = false;
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  byId("summary").textContent = current.projectName;
  showTabs(byId("tabs"), byId("content"), PANELS, (name) => text[`reports_tab_${name}`]);
}

start().catch((error) => {
  byId("lists").hidden = false;
  fill(byId("content"), problem(error));
});
