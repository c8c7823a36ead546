import { button, byId, element, fill, say, text } from "./dom.js";
import { dotted, folded, notes, problem, quiet, row, working } from "./components.js";
import { current, enter, linkTo, may } from "./frame.js";
import { takeDrops } from "./picking.js";
import { calendarPanel } from "./data/calendar.js";
import { editorPanel } from "./data/editor.js";
import { historyPanel } from "./data/history.js";
import { areModelFiles, importModel } from "./data/interchange.js";
import { isLoading, stage } from "./data/loading.js";
import { metricsPanel } from "./data/metrics.js";
import { modelPanel, redraft } from "./data/model.js";
import { changes, known, refresh } from "./data/project.js";
import { sourcesPanel } from "./data/sources.js";

// Each has a `name`, says whether it `isOffered()`, and gives its `content()`.
const PANELS = [sourcesPanel, metricsPanel, modelPanel, editorPanel, historyPanel, calendarPanel];
const BROKEN_SHOWN = 3;
const nodes = new Map(PANELS.map((panel) => [panel, element("div", { className: "panel", hidden: true })]));
const tabs = new Map(PANELS.map((panel) => [panel, element("a", { href: `#${panel.name}` }, text[`tab_${panel.name}`])]));
const drawn = new Map();

/** The address holds the tab. A panel is drawn when it is first shown after a change. */
async function showPanel() {
  const offered = PANELS.filter((panel) => panel.isOffered());
  const shown = offered.find((panel) => location.hash === `#${panel.name}`) ?? offered[0];
  byId("tabs").hidden = offered.length < 2;
  for (const panel of PANELS) {
    Object.assign(tabs.get(panel), { hidden: !offered.includes(panel), ariaCurrent: panel === shown ? "page" : null });
    nodes.get(panel).hidden = panel !== shown;
  }
  if (!shown || drawn.has(shown)) return;
  const node = nodes.get(shown);
  if (!node.hasChildNodes()) fill(node, working());
  const drawing = Promise.resolve().then(shown.content).catch(problem);
  drawn.set(shown, drawing);
  const content = await drawing;
  if (drawn.get(shown) !== drawing) return;
  const focused = document.activeElement;
  fill(node, content);
  if (node.contains(focused)) focused.focus({ preventScroll: true });
}

function brokenParts({ broken, source }) {
  const banner = (title, help, ...more) =>
    element("section", { className: "banner stack" }, element("div", {}, element("h3", {}, title), element("p", {}, help)), more);
  if (!source) return banner(text.unbound, text.unbound_help);
  const rest = broken.slice(BROKEN_SHOWN);
  return banner(
    say("broken", { count: broken.length }),
    text.broken_help,
    notes(broken.slice(0, BROKEN_SHOWN), "bare"),
    rest.length > 0 && folded(say("and_more", { count: rest.length }), notes(rest, "bare")),
    may("redraft_semantic_model") && row(button(text.redraft, "outlined", redraft), button(text.edit_yaml, "outlined", () => (location.hash = "yaml"))),
  );
}

function showProject() {
  const { description, model, failures } = known;
  const tables = description && say("tables_count", { count: description.table_names.length });
  history.replaceState(null, "", linkTo(location.pathname) + location.hash);
  byId("summary").textContent = description ? dotted(current.projectName, tables, description.time_zone) : dotted(current.projectName, text.no_data);
  const isIdle = !PANELS.some((panel) => panel.isOffered());
  fill(byId("trouble"), failures.map(problem), model?.broken.length > 0 && brokenParts(model), isIdle && !failures.length && quiet(text.no_data_ask));
  drawn.clear();
  showPanel();
}

const report = (error) => fill(byId("trouble"), problem(error));

function takeDrop(picked) {
  if (areModelFiles(picked) && may("import_semantic_model")) return importModel(picked);
  location.hash = sourcesPanel.name;
  stage(picked);
}

async function start() {
  await enter();
  fill(byId("tabs"), [...tabs.values()]);
  byId("tabs").hidden = true;
  fill(byId("panels"), [...nodes.values()]);
  changes.addEventListener("change", showProject);
  await refresh();
  addEventListener("hashchange", showPanel);
}

const mayDrop = () => current.me !== null && sourcesPanel.isOffered() && !isLoading() && !document.querySelector("dialog[open]");
takeDrops(byId("drop-cover"), mayDrop, takeDrop, report);
start().catch(report);
