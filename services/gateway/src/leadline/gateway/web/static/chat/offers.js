// What can be done with a result of a conversation.
import { send } from "../api.js";
import { say } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { download } from "../picking.js";
import { insert } from "./composer.js";
import { ofScenario } from "./scenario.js";
import { listSaved } from "./sidebar.js";

/** Gives a warning, if the file lacks some rows. */
async function downloadResult(session, { number }, format) {
  const [project, conversation] = [current.project, session].map(encodeURIComponent);
  const reply = await send("GET", `/v1/projects/${project}/conversations/${conversation}/results/${number}/download?format=${format}`);
  download(decodeURIComponent(reply.headers.get("Content-Disposition").split("''").at(-1)), await reply.blob());
  const [shown, total] = ["X-Row-Count", "X-Total-Rows"].map((name) => Number(reply.headers.get(name)));
  return total > shown && say("download_cut", { shown, total });
}

export function offersFor(session, question, ask) {
  const save = ({ query }) => operate("create_saved_query", { body: { title: question.slice(0, 200), query } }).then(listSaved);
  const confirm = ({ query, sql }) => operate("confirm_answer", query ? { question, query } : { question, sql });
  const ofTheAnalyst = {
    refer: ({ chart, number }) => insert(`${chart ? "@chart" : "#query"}${number}`),
    drill: ({ number }, { label, filters }) => ask(say("why_within", { segment: label }).slice(0, 400), [], { context_refs: [number], filters }),
  };
  return {
    ...(!ofScenario.scenario_id && ofTheAnalyst),
    download: (result, format) => downloadResult(session, result, format),
    run: (query) => operate("query_data", { query }),
    save: may("create_saved_query") && save,
    confirm: may("confirm_answer") && confirm,
  };
}
