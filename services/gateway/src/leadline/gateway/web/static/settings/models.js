// Which language model each agent calls. A key is never shown, and an empty field keeps it.
import { attempt, badge, checkbox, choice, dotted, field, fields, folded, input, item, section } from "../components.js";
import { Dialog, confirmThen } from "../dialog.js";
import { button, element, failure, fill, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { liveList } from "./parts.js";

const TUNING = {
  temperature: { min: 0, max: 2, step: "any" },
  max_tokens: { min: 1, max: 1_000_000 },
  timeout: { min: 0.1, max: 3600, step: "any" },
  time_limit: { min: 0.1, max: 3600, step: "any" },
  retries: { min: 0, max: 10 },
};

const nameOf = ({ agent }) => text[`agent_${agent}`];

function addressFields(stored, required) {
  const model = input({ required, spellcheck: false, value: stored?.model ?? "", placeholder: "provider/model" });
  const url = input({ type: "url", maxLength: 2000, value: stored?.base_url ?? "" });
  const key = input({ type: "password", autocomplete: "new-password", maxLength: 4000, placeholder: stored?.has_api_key ? text.channel_unchanged : "" });
  const drop = checkbox();
  return {
    nodes: [field(text.endpoint_model, model), field(text.endpoint_url, url, text.endpoint_url_hint), field(text.endpoint_key, key), stored?.has_api_key === true && choice(drop, text.endpoint_drop_key)],
    read: () => (model.value.trim() ? { model: model.value.trim(), base_url: url.value.trim() || null, api_key: key.value || (drop.checked ? "" : null) } : null),
  };
}

function editEndpoint(status, onSaved) {
  const dialog = new Dialog(nameOf(status));
  const stored = status.source === "stored" ? status : null;
  const [main, fallback] = [addressFields(stored, true), addressFields(stored?.fallback, false)];
  const tuning = Object.entries(TUNING).map(([name, limits]) => [name, input({ type: "number", value: stored?.[name] ?? "", ...limits })]);

  async function save() {
    const numbers = Object.fromEntries(tuning.map(([name, { value }]) => [name, value === "" ? null : Number(value)]));
    await operate("set_model_endpoint", { agent: status.agent, ...main.read(), fallback: fallback.read(), ...numbers });
    dialog.close();
    onSaved();
  }

  const limits = fields(tuning.map(([name, control]) => field(text[`endpoint_${name}`], control)));
  dialog.show([main.nodes, status.agent !== "embedding" && folded(text.endpoint_fallback, fallback.nodes), folded(text.endpoint_tuning, limits)], { action: text.save, act: save });
}

export function modelsPanel() {
  const endpoints = liveList(() => operate("list_model_endpoints"), line, "");

  function line(status) {
    const { agent, source } = status;
    const outcome = element("div", { className: "item-body stack" });
    const told = (trial) => (trial.problem ? failure(trial.problem) : element("p", { className: "done", role: "status" }, say("endpoint_works", trial)));
    const test = button(text.endpoint_test, "plain", () => attempt(test, outcome, async () => fill(outcome, (await operate("test_model_endpoint", { agent })).trials.map(told))));
    const remove = () =>
      confirmThen({ title: say("delete_title", { name: status.model }), content: element("p", {}, text.endpoint_delete_help), action: text.remove }, () =>
        operate("delete_model_endpoint", { agent }).then(endpoints.refresh),
      );
    const edit = button(source === "stored" ? text.edit : text.endpoint_choose, "plain", () => editEndpoint(status, endpoints.refresh));
    const node = item({
      title: nameOf(status),
      marks: source && source !== "stored" && badge(text[`endpoint_from_${source}`]),
      about: dotted(status.model, source !== "default" && status.base_url, status.fallback && say("endpoint_then", status.fallback)) || (agent === "embedding" ? text.endpoint_local : text.endpoint_none),
      actions: [source && test, edit, source === "stored" && button(text.remove, "plain", remove)],
    });
    node.append(outcome);
    return node;
  }

  return section({ title: text.endpoints_title, help: text.endpoints_help }, endpoints.node);
}
