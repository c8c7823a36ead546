import { call, everyPage, followTurn, randomId } from "./api.js";
import { button, byId, failure, language, text } from "./dom.js";
import { showSaved, showTables } from "./sidebar.js";
import { TurnView } from "./turn.js";

// The address holds the project and the conversation, so a reload or a bookmark brings them back.
const address = new URLSearchParams(location.search);
const message = byId("message");
let me, project;

const projectPath = () => `/v1/projects/${encodeURIComponent(project)}`;
const report = (error) => byId("turns").append(failure(error.message));
const goTo = (projectId) => location.assign(`/?${new URLSearchParams({ project: projectId })}`);

function addTurn(question, { canSave = me.roles[project] !== "viewer" } = {}) {
  const edits = { save: (result) => save(question, result), confirm: (result) => confirmAnswer(question, result) };
  const view = new TurnView(question, { ask, edits: canSave ? edits : {} });
  byId("welcome").hidden = true;
  byId("menu").ariaExpanded = "false";
  byId("turns").append(view.node);
  return view;
}

async function follow(view, source) {
  try {
    for await (const event of followTurn(source)) {
      view.show(event);
      if (event.type !== "block_delta") view.node.scrollIntoView({ block: "start" });
    }
  } catch (error) {
    view.fail(error.message);
  }
}

function ask(question) {
  if (!address.has("session")) {
    address.set("project", project);
    address.set("session", randomId());
    history.replaceState(null, "", `?${address}`);
  }
  return follow(addTurn(question), { request: { project_id: project, session_id: address.get("session"), message: question } });
}

async function save(title, result) {
  await call("POST", `${projectPath()}/saved-queries`, { body: { title: title.slice(0, 200), query: result.query } });
  await listSaved();
}

function confirmAnswer(question, { query, sql }) {
  return call("POST", `${projectPath()}/confirmed-answers`, query ? { question, query } : { question, sql });
}

async function openSaved({ title, query }) {
  const view = addTurn(title, { canSave: false });
  try {
    const result = await call("POST", "/agent/query", { project_id: project, query, language });
    view.showResult(result);
    view.finish({ answer: result.summary });
  } catch (error) {
    view.fail(error.message);
  }
  view.node.scrollIntoView({ block: "start" });
}

function listSaved() {
  const mayRemove = (record) => record.owner_id === me.user_id || me.roles[project] === "admin";
  return showSaved(projectPath(), { open: openSaved, mayRemove, report });
}

function insert(words) {
  message.value = `${message.value.trimEnd()} ${words} `.trimStart();
  message.focus();
}

async function describeProject() {
  const description = await call("GET", `${projectPath()}/data?language=${language}`);
  byId("about").textContent = description.description;
  byId("examples").replaceChildren(...description.examples.map((question) => button(question, "suggestion", () => ask(question))));
  Object.assign(byId("zone"), { textContent: description.time_zone, disabled: me.roles[project] !== "admin" });
  byId("zone-line").hidden = false;
  showTables(description, insert);
}

async function restoreConversation() {
  const path = `${projectPath()}/conversations/${encodeURIComponent(address.get("session"))}`;
  const { turns } = await call("GET", path).catch((error) => (error.status === 404 ? { turns: [] } : Promise.reject(error)));
  byId("welcome").hidden = turns.length > 0;
  for (const [view, turnId] of turns.map((turn) => [addTurn(turn.message), turn.turn_id])) await follow(view, { turnId });
}

async function start() {
  let projects;
  [me, projects] = await Promise.all([call("GET", "/v1/me"), everyPage("/v1/projects")]);
  byId("no-project").hidden = projects.length > 0;
  byId("composer").hidden = projects.length === 0;
  if (!projects.length) return;
  project = [address.get("project"), localStorage.project, projects[0].project_id].find((id) => Object.hasOwn(me.roles, id));
  localStorage.project = project;
  byId("project").append(...projects.map((item) => new Option(item.name, item.project_id, false, item.project_id === project)));
  byId("welcome").hidden = address.has("session");
  await Promise.all([describeProject(), listSaved(), address.has("session") && restoreConversation()]);
}

const started = start().catch(report);

byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const question = message.value.trim();
  message.value = "";
  if (!project) await started;
  if (question) ask(question);
};
message.onkeydown = (event) => {
  // Enter also confirms a candidate in a Chinese input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("composer").requestSubmit();
};
byId("project").onchange = (event) => goTo(event.target.value);
byId("new-chat").onclick = () => goTo(project ?? "");
byId("menu").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
byId("sign-out").onclick = () => call("POST", "/signout").then(() => location.assign("/"), report);
byId("language").onclick = () => {
  document.cookie = `leadline_language=${language === "zh" ? "en" : "zh"}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
};
byId("zone").onclick = () => {
  const zone = prompt(text.change_time_zone, byId("zone").textContent)?.trim();
  if (zone) call("PUT", `${projectPath()}/time-zone`, { time_zone: zone }).then(describeProject, report);
};
