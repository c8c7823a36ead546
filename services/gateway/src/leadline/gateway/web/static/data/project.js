// What the Data page knows of its project, and what its panels share.
import { nullOn } from "../api.js";
import { choice, input, stack } from "../components.js";
import { element, text } from "../dom.js";
import { current, enter, linkTo, may, operate } from "../frame.js";

const PROJECT_ID = "[\\p{L}\\p{N}_][\\p{L}\\p{N}_.\\-]{0,62}";

/** The description and the model are null while the project has none, or the user may not read it. */
export const known = { description: null, model: null, failures: [], isYamlEdited: false };
export const changes = new EventTarget();

/** Reads the project again, or another that has just been made. */
export async function refresh(project = current.project) {
  if (project !== current.project) await enter(project);
  const failures = [];
  const read = (operation) =>
    may(operation) ? operate(operation).catch(nullOn(403, 404)).catch((error) => void failures.push(error)) : null;
  const [description = null, model = null] = await Promise.all([read("describe_data"), read("get_semantic_model")]);
  Object.assign(known, { description, model, failures: failures.slice(0, 1) });
  changes.dispatchEvent(new Event("change"));
}

export function exampleLinks(questions) {
  const link = (question) => element("a", { className: "suggestion", href: linkTo("/", { ask: question }) }, question);
  return questions.length > 0 && stack(element("h4", {}, text.try_asking), element("div", { className: "examples" }, questions.map(link)));
}

function unusedId(words) {
  const base = words.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "").slice(0, 50) || "my-data";
  let id = base;
  for (let number = 2; Object.hasOwn(current.me.roles, id); number++) id = `${base}-${number}`;
  return id;
}

/** Lets the user choose between the current project and a new one, as far as they may have either. */
export function projectChoice(operation, suggestion, { preferNew = false } = {}) {
  const { project } = current;
  const mayCreate = may("create_project");
  const mayUse = project !== null && may(operation);
  const radio = (checked) => element("input", { type: "radio", name: "project", checked, onchange: sync });
  const isNew = mayCreate && (preferNew || !mayUse);
  const [existing, fresh] = [radio(!isNew), radio(isNew)];
  const name = input({ value: unusedId(suggestion), required: true, pattern: PROJECT_ID, title: text.project_id_rule, ariaLabel: text.new_project_name });
  function sync() {
    name.disabled = name.hidden = !fresh.checked;
    name.setCustomValidity(Object.hasOwn(current.me.roles, name.value) ? text.project_exists : "");
  }
  name.oninput = sync;
  sync();
  const both = mayUse && [choice(existing, current.projectName), choice(fresh, text.new_project)];
  const legend = element("legend", {}, mayUse ? text.project : text.new_project_name);
  return {
    node: element("fieldset", { className: "field", hidden: !mayCreate }, legend, element("div", { className: "row project-choice" }, both, name)),
    id() {
      const id = fresh.checked ? name.value : project;
      if (id !== current.project && known.isYamlEdited) throw new Error(text.save_yaml_first);
      return id;
    },
  };
}
