import { attempt, badge, badges, card, notes, problem, quiet, row, showTabs, stack } from "./components.js";
import { button, byId, element, fill, text } from "./dom.js";
import { current, enter, linkTo, operate } from "./frame.js";
import { runLog } from "./scenarios/log.js";

function scenarioCard(scenario) {
  const { id, name, description, collections, examples_project: demo } = scenario;
  const link = (label, href, className = "") => element("a", { href, className }, label);
  const marks = [
    scenario.kind !== "analyst" && badge(text[`output_${scenario.output_type ?? "own"}`]),
    scenario.adapter !== "native" && badge(scenario.adapter),
    scenario.needs_a_model ? badge(text.scenario_needs_model) : badge(text.scenario_no_model, "good"),
  ];
  const actions = [
    current.project && link(text.scenario_open, linkTo("/", id === "analytics" ? {} : { scenario: id }), "primary"),
    collections.length > 0 && link(text.page_documents, linkTo("/documents", { collection: id })),
    demo !== current.project && demo in current.me.roles && link(text.scenario_try, linkTo("/", { project: demo, scenario: id })),
  ];
  return card(element("h3", {}, name), quiet(description), badges(marks), row(actions));
}

/** Every run is in a project, and a team with only documents has none yet. */
function firstProject() {
  const status = stack();
  const create = () => operate("create_project", { project_id: "team" }).then(() => location.reload());
  const offer = button(text.scenario_create_project, "primary", () => attempt(offer, status, create));
  return card(element("p", {}, text.scenario_no_project), current.me.is_admin && row(offer), status);
}

async function choices() {
  const { items, problems } = await operate("list_scenarios");
  return stack(
    !current.project && firstProject(),
    problems.length > 0 && [element("h3", {}, text.scenario_problems), notes(problems, "warning")],
    element("div", { className: "scenario-cards" }, items.map(scenarioCard)),
    quiet(text.scenario_own),
  );
}

enter().then(
  () => showTabs(byId("tabs"), byId("content"), { choose: choices, log: runLog }, (name) => text[`scenario_tab_${name}`]),
  (error) => fill(byId("content"), problem(error)),
);
