import { problem, quiet, showTabs } from "./components.js";
import { byId, fill, text } from "./dom.js";
import { current, enter } from "./frame.js";
import { searchPanel } from "./library/search.js";
import { teamsPanel } from "./library/teams.js";

const PANELS = { search: searchPanel, spaces: () => teamsPanel("space"), groups: () => teamsPanel("group") };

async function start() {
  await enter();
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  showTabs(byId("tabs"), byId("content"), PANELS, (name) => text[`library_tab_${name}`]);
}

start().catch((error) => fill(byId("content"), problem(error)));
