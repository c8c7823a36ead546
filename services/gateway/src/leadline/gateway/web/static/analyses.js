import { problem, quiet, showTabs } from "./components.js";
import { byId, fill, text } from "./dom.js";
import { current, enter } from "./frame.js";
import { comparisonPanel } from "./analyses/comparison.js";
import { savedPanel } from "./analyses/saved.js";
import { templatesPanel } from "./analyses/templates.js";

const linked = new URLSearchParams(location.search);
const withData = (panel) => () => panel().catch((error) => (error.status === 404 ? quiet(text.no_data_ask) : Promise.reject(error)));
const PANELS = {
  saved: () => savedPanel(linked.get("id")),
  compare: withData(comparisonPanel),
  filters: withData(() => templatesPanel(linked.get("filter"))),
};

async function start() {
  await enter();
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  showTabs(byId("tabs"), byId("content"), PANELS, (name) => text[`analyses_tab_${name}`]);
}

start().catch((error) => fill(byId("content"), problem(error)));
