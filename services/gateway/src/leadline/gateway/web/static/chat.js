import { messageOf, nullOn, randomId } from "./api.js";
import { focusMessage, insert, setUpComposer } from "./chat/composer.js";
import { Conversation } from "./chat/conversation.js";
import { History } from "./chat/history.js";
import { showMemory } from "./chat/memory.js";
import { chatLink, welcomeToScenario } from "./chat/scenario.js";
import { listSaved, showTables } from "./chat/sidebar.js";
import { TurnView } from "./chat/turn.js";
import { problem, toast } from "./components.js";
import { button, byId, fill, setup, text } from "./dom.js";
import { current, enter, linkTo, may, operate } from "./frame.js";

// The address holds the project and the conversation, so a reload, a bookmark or the back button brings them back.
const inAddress = (name) => new URLSearchParams(location.search).get(name);
const report = (error) => toast(messageOf(error));
const conversations = new History({ open: go, onDeleted: (session) => session === conversation.session && go(null, "replaceState") });
let conversation;
let hasData = true;

function showWelcome(isShown) {
  byId("welcome").hidden = !(isShown && hasData);
  byId("no-data").hidden = !(isShown && !hasData);
  byId("menu").ariaExpanded = "false";
}

async function openFromAddress() {
  const session = inAddress("session");
  conversation?.close();
  const opened = (conversation = new Conversation(session ?? randomId(), { ask, onAccepted: () => conversations.refresh().catch(report) }));
  conversations.mark(session);
  showWelcome(!session);
  try {
    if (session && !(await opened.load())) showWelcome(!byId("turns").hasChildNodes());
  } catch (error) {
    if (opened === conversation) fill(byId("earlier"), problem(error), button(text.try_again, "outlined", openFromAddress));
  }
}

function go(session, how = "pushState") {
  history[session === inAddress("session") ? "replaceState" : how](null, "", chatLink(session));
  focusMessage();
  return openFromAddress();
}

function ask(question, attachments, more) {
  history.replaceState(null, "", chatLink(conversation.session));
  conversations.mark(conversation.session);
  showWelcome(false);
  focusMessage();
  conversation.ask(question, attachments, more);
}

async function openSaved({ detail: { title, query } }) {
  const view = new TurnView(title, [], { ask, offers: {} });
  showWelcome(false);
  conversation.add(view);
  try {
    const result = await operate("query_data", { query });
    view.showResult(result);
    view.finish({ answer: result.summary });
  } catch (error) {
    view.fail(messageOf(error));
  }
}

/** Whoever can add data, and did not choose this page, goes straight to doing so. Files can still be attached. */
function showEmpty() {
  const mayAdd = may("load_files");
  if (mayAdd && !location.search) return location.replace(linkTo("/data"));
  hasData = false;
  byId("add-data").href = linkTo("/data");
  byId(mayAdd ? "may-add" : "may-not-add").hidden = false;
  for (const id of current.project ? ["project-lists"] : ["composer", "chat-sidebar"]) byId(id).hidden = true;
  showWelcome(!current.project || !byId("welcome").hidden);
}

async function describeProject() {
  if (await welcomeToScenario(ask)) return;
  const description = await operate("describe_data").catch(nullOn(404));
  if (!description) return showEmpty();
  byId("about").textContent = description.description;
  fill(byId("examples"), description.examples.map((question) => button(question, "suggestion", () => ask(question))));
  Object.assign(byId("zone"), { textContent: description.time_zone, disabled: !may("set_time_zone") });
  byId("zone-line").hidden = false;
  showTables(description);
}

/** Never in a project other than the one that the link names. Another site's link only fills in the question. */
function askFromLink() {
  const question = inAddress("ask")?.trim().slice(0, byId("message").maxLength);
  if (question && inAddress("project") === current.project && !inAddress("session")) (setup.fromElsewhere ? insert : ask)(question);
}

async function start() {
  await enter();
  if (!current.project) return showEmpty();
  byId("memory").hidden = !may("recall_memory");
  openFromAddress();
  askFromLink();
  if (inAddress("saved")) operate("get_saved_query", { id: inAddress("saved") }).then(({ body }) => openSaved({ detail: body }), report);
  addEventListener("popstate", openFromAddress);
  for (const loading of [describeProject(), listSaved(), conversations.refresh()]) loading.catch(report);
}

const started = start().catch((error) => fill(byId("earlier"), problem(error), button(text.try_again, "outlined", () => location.reload())));

setUpComposer({
  send: (message, attachments) => started.then(() => (conversation ? ask(message, attachments) : insert(message))),
  stop: () => conversation.stop(),
});
byId("new-chat").onclick = () => started.then(() => go(null));
byId("memory").onclick = () => showMemory(inAddress("session"));
byId("saved").addEventListener("open", openSaved);
byId("zone").onclick = () => {
  const zone = prompt(text.change_time_zone, byId("zone").textContent)?.trim();
  if (zone) operate("set_time_zone", { time_zone: zone }).then(describeProject).catch(report);
};
