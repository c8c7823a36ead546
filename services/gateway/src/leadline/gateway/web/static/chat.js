import { call, followTurn, nullOn, randomId } from "./api.js";
import { button, byId, failure, language, setup, text } from "./dom.js";
import { enter, linkTo, may } from "./frame.js";
import { showSaved, showTables } from "./sidebar.js";
import { TurnView } from "./turn.js";

// The address holds the project and the conversation, so a reload or a bookmark brings them back.
const address = new URLSearchParams(location.search);
const message = byId("message");
let me, project;

const projectPath = () => `/v1/projects/${encodeURIComponent(project)}`;
const report = (error) => byId("turns").append(failure(error.message));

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

/** Whoever can add data, and did not choose this page, goes straight to doing so. */
function showEmpty() {
  const mayAdd = may("load_files");
  if (mayAdd && !location.search) return location.replace(linkTo("/data"));
  byId("add-data").href = linkTo("/data");
  for (const id of ["welcome", "composer", "chat-sidebar"]) byId(id).hidden = true;
  byId("no-data").hidden = false;
  byId(mayAdd ? "may-add" : "may-not-add").hidden = false;
}

/** Another site's link only fills in the question. */
function askFromLink() {
  const question = address.get("ask").slice(0, message.maxLength);
  address.delete("ask");
  return setup.fromElsewhere ? insert(question) : ask(question);
}

async function describeProject() {
  const description = await call("GET", `${projectPath()}/data?language=${language}`).catch(nullOn(404));
  if (!description) return showEmpty();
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
  ({ me, project } = await enter());
  if (!project) return showEmpty();
  byId("welcome").hidden = address.has("session");
  // Never in a project other than the one that the link names.
  if (address.get("ask")?.trim() && address.get("project") === project && !address.has("session")) {
    return Promise.all([askFromLink(), describeProject(), listSaved()]);
  }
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
byId("new-chat").onclick = () => location.assign(linkTo("/"));
byId("zone").onclick = () => {
  const zone = prompt(text.change_time_zone, byId("zone").textContent)?.trim();
  if (zone) call("PUT", `${projectPath()}/time-zone`, { time_zone: zone }).then(describeProject, report);
};
