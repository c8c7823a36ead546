// The log of scenarios' runs.
import { badge, code, dotted, facts, field, fields, folded, item, notes, pagedList, quiet, select, showWhenReady, stack, when } from "../components.js";
import { element, say, text } from "../dom.js";
import { current, operate } from "../frame.js";

const TONES = { success: "good", needs_clarification: "waiting", needs_confirmation: "waiting", error: "bad" };
const asJson = (value) => code(JSON.stringify(value, null, 2));
const prose = (words) => words && element("span", { className: "logged" }, words);
const orNone = (items, show) => (items === null ? quiet(text.run_not_logged) : items.length > 0 && show(items));

const passageLine = ({ citation, source, page, heading, score, cited }) =>
  dotted(`[${citation}] ${source}`, page && say("document_page", { page }), heading, score !== null && say("document_score", { score: score.toFixed(2) }), cited && text.passage_cited);

async function details({ turn_id: id }) {
  const run = await operate("get_scenario_run", { turn_id: id });
  return [
    run.withheld && quiet(text.run_withheld),
    facts([
      [text.run_message, prose(run.message)],
      [text.run_answer, run.answer !== run.error && prose(run.answer)],
      [text.run_error, run.error],
      [text.run_refusals, notes(run.refusals, "bare")],
      [text.passages, orNone(run.retrieval, (passages) => notes(passages.map(passageLine), "bare"))],
      [text.run_tools, orNone(run.tool_calls, (calls) => calls.map((call) => folded(dotted(call.tool_name, call.error), asJson(call))))],
      [text.run_by, dotted(run.model_name, run.adapter, `${run.latency_ms} ms`, run.trace_id)],
    ]),
    Object.keys(run.structured_output).length > 0 && folded(text.run_output, asJson(run.structured_output)),
    run.raw_output !== "" && folded(text.raw_output, code(run.raw_output)),
  ];
}

export async function runLog() {
  const { items } = await operate("list_scenarios");
  const names = new Map(items.map(({ id, name }) => [id, name]));
  const line = (run) =>
    item({
      title: run.message.slice(0, 120),
      marks: badge(text[`run_${run.status}`], TONES[run.status]),
      about: dotted(names.get(run.scenario_id) ?? run.scenario_id, run.user_id, run.project_id, when(run.at)),
      more: () => details(run),
    });
  const read = (cursor) => operate("list_scenario_runs", { scenario_id: scenario.value || null, status: status.value || null, cursor });
  const entries = stack();
  const onchange = () => showWhenReady(entries, () => pagedList(read, line, text.no_runs));
  const scenario = select([["", text.run_any], ...names], "", { onchange });
  const status = select([["", text.run_any], ...Object.keys(TONES).map((each) => [each, text[`run_${each}`]])], "", { onchange });
  onchange();
  return stack(quiet(current.me.is_admin ? text.run_log_all : text.run_log_own), fields(field(text.run_scenario, scenario), field(text.run_status, status)), entries);
}
