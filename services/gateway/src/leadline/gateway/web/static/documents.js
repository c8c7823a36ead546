import { upload } from "./api.js";
import { attempt, badge, dotted, field, fields, form, input, item, list, notes, pagedList, problem, row, section, select, showWhenReady, stack, submit, when } from "./components.js";
import { confirmThen } from "./dialog.js";
import { button, byId, element, fill, language, say, setup, text } from "./dom.js";
import { enter, linkTo, operate } from "./frame.js";

const POLL_MILLISECONDS = 500;
const limits = setup.limits.document;
const [uploads, documents, findings] = [stack(), stack(), stack()];
const collection = input({ maxLength: 100, onchange: () => showWhenReady(documents, read) });
const picker = element("input", { type: "file", hidden: true, accept: limits.suffixes.join() });
const scenario = () => ({ scenario_id: collection.value.trim() });
const refresh = async () => fill(documents, await read());

function choose(multiple, options) {
  picker.multiple = multiple;
  picker.onchange = async () => {
    const [files, chosen] = [[...picker.files], { ...scenario(), ...options }];
    picker.value = "";
    fill(uploads);
    for (const file of files) await send(file, chosen);
  };
  picker.click();
}

async function send(file, options) {
  const [label, bar] = [element("div", { role: "status" }, file.name), element("progress")];
  const node = element("div", { className: "progress" }, label, bar);
  uploads.append(node);
  try {
    if (file.size > limits.size) throw new Error(say("document_too_large", { name: file.name, most: limits.size / 2 ** 20 }));
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...options, language, wait: false, file })) body.append(name, value);
    const onProgress = (sent, total) => (bar.value = sent / total);
    let job = await upload("/v1/knowledge/documents", body, { onProgress, signal: new AbortController().signal });
    while (job.stage !== "done") {
      if (job.error) throw new Error(job.error.message);
      fill(label, dotted(file.name, text[`document_${job.stage}`]));
      bar.value = job.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      job = (await operate("list_ingestions", { scenario_id: options.scenario_id })).items.find(({ id }) => id === job.id) ?? job;
    }
    await refresh();
    node.remove();
  } catch (error) {
    node.replaceWith(problem(error));
  }
}

function line(entry) {
  const remove = () =>
    confirmThen({ title: say("delete_title", entry), content: element("p", {}, text.document_delete_help), action: text.remove }, () =>
      operate("delete_document", { document_id: entry.id }).then(refresh),
    );
  const audience = entry.everyone ? text.document_for_everyone : entry.project_id ? say("document_for_project", { name: entry.project_id }) : text.document_private;
  return item({
    title: entry.name,
    marks: [badge(audience), !entry.embedding_model && badge(text.document_keywords_only, "waiting")],
    about: dotted(say("document_chunks", { count: entry.chunks }), entry.owner_id, when(entry.updated_at), ...entry.notes),
    actions: entry.may_edit && [button(text.document_replace, "plain", () => choose(false, { replaces: entry.id })), button(text.remove, "plain", remove)],
  });
}

function read() {
  fill(findings);
  history.replaceState(null, "", linkTo(location.pathname, { collection: scenario().scenario_id }));
  return pagedList((cursor) => operate("list_documents", { ...scenario(), cursor }), line, text.no_documents);
}

function passage(reference) {
  const node = item({
    title: reference.source,
    marks: !reference.relevant && badge(text.document_weak_match),
    about: dotted(reference.page && say("document_page", reference), reference.heading, say("document_score", { score: reference.score.toFixed(2) })),
  });
  node.append(element("p", { className: "item-body passage" }, reference.content));
  return node;
}

function searchForm() {
  const question = input({ required: true, maxLength: 1000, className: "question", ariaLabel: text.document_question });
  const search = (trigger) =>
    attempt(trigger, findings, async () => {
      const found = await operate("search_documents", { ...scenario(), query: question.value, project_id: null });
      fill(findings, notes(found.notes), found.references.length > 0 && list(found.references.map(passage)));
    });
  return form(search, row(question, submit(text.document_search)), findings);
}

async function page() {
  const [{ me, project, projectName }, { items }] = await Promise.all([enter(), operate("list_collections")]);
  collection.value = new URLSearchParams(location.search).get("collection") || "knowledge_qa";
  collection.setAttribute("list", "collections");
  const names = [...(await operate("list_scenarios")).items.flatMap((each) => each.collections.slice(0, 1)), ...items.map((each) => each.scenario_id)];
  const known = element("datalist", { id: "collections" }, [...new Set(names)].map((name) => new Option(name)));
  const mayAdd = me.is_admin || Object.values(me.roles).some((role) => role !== "viewer");
  const sharings = { me: {}, project: { project_id: project }, everyone: { everyone: true } };
  const offered = [
    ["me", text.document_private],
    project && me.roles[project] !== "viewer" && ["project", say("document_for_project", { name: projectName })],
    me.is_admin && ["everyone", text.document_for_everyone],
  ];
  const audience = select(offered.filter(Boolean), "me");
  const actions = mayAdd && button(text.document_add, "primary", () => choose(true, sharings[audience.value]));
  await refresh();
  return [
    fields(field(text.document_collection, collection, text.document_collection_help), mayAdd && field(text.document_audience, audience)),
    section({ title: text.page_documents, help: text.document_kinds, actions }, known, picker, uploads, documents),
    section({ title: text.document_try }, searchForm()),
  ];
}

showWhenReady(byId("content"), page);
