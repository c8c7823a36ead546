// The chat page as a scenario's, which its address then names.
import { button, byId, element, fill, say, text } from "../dom.js";
import { current, linkTo, operate } from "../frame.js";

const MOST_DOCUMENTS = 6;
const id = new URLSearchParams(location.search).get("scenario");

/** For a request about conversations. */
export const ofScenario = id ? { scenario_id: id } : {};

export const chatLink = (session) => linkTo("/", { ...(id && { scenario: id }), ...(session && { session }) });

/** Gives false for the analyst, whose welcome is the project's data. */
export async function welcomeToScenario(ask) {
  if (!id) return false;
  const scenario = (await operate("list_scenarios")).items.find((each) => each.id === id);
  if (!scenario) throw new Error(say("scenario_gone", { id }));
  if (scenario.kind === "analyst") return false;
  byId("project-lists").hidden = byId("memory").hidden = true;
  byId("welcome").querySelector("h2").textContent = scenario.name;
  document.title = `${scenario.name} · Leadline`;
  byId("about").textContent = scenario.description;
  byId("message").placeholder = byId("message").ariaLabel = say("scenario_placeholder", scenario);
  for (const link of document.querySelectorAll(".pages a")) link.ariaCurrent = link.pathname === "/scenarios" ? "page" : null;
  const examples = [null, current.project].includes(scenario.examples_project) ? scenario.examples : [];
  const { items } = scenario.reads_whole_documents ? await operate("list_documents", { scenario_id: id, limit: MOST_DOCUMENTS }) : { items: [] };
  const offer = (message, more) => button(message, "suggestion", () => ask(message, [], more));
  fill(byId("examples"), examples.map((each) => offer(each)), items.map((each) => offer(say("scenario_review", each), { document_ids: [each.id] })));
  const documents = scenario.collections.length > 0 && element("a", { href: linkTo("/documents", { collection: id }) }, text.scenario_documents);
  fill(byId("scenario-links"), documents, documents && " ", scenario.audited && text.scenario_audited).hidden = false;
  return true;
}
