// Models from and to other tools.
import { dotted, notes, quiet, row } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, say, setup, text } from "../dom.js";
import { operate } from "../frame.js";
import { download, picker, sizeText, totalSize, wanted } from "../picking.js";
import { projectChoice } from "./project.js";
import { review } from "./revision.js";

// What dbt builds or installs is not the project's own.
const IN_FOLDER = /^(?!.*\/((target|dbt_packages|dbt_modules|node_modules|logs|venv)\/|(manifest|catalog)\.json$)).*\.(ya?ml|json)$/i;
const FORMATS = { ossie: "Apache Ossie", dbt: "dbt" };
const MOST_BYTES_A_CHARACTER = 3;

/** As against data. A dbt project's folder has seed tables too. */
export const areModelFiles = (picked) =>
  picked.some(({ file }) => file.name === "dbt_project.yml") ||
  (picked.some(({ path }) => /\.(ya?ml|json)$/i.test(path)) && !picked.some(({ path }) => /\.(csv|tsv|xlsx?|parquet)$/i.test(path)));

function omissions(title, omitted) {
  const entry = ({ place, reason }) => [element("code", {}, place), element("span", { className: "line" }, reason)];
  return omitted.length > 0 && [element("h4", {}, `${title} (${omitted.length})`), Object.assign(notes(omitted.map(entry), "warning long"), { tabIndex: 0 })];
}

async function decoded({ file, path }) {
  const bytes = await file.arrayBuffer();
  try {
    return { name: path, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(say("not_utf8", { name: path }));
  }
}

async function texts(files) {
  const limit = setup.limits.import;
  const tooLarge = new Error(say("import_too_large", { most: limit.files, characters: limit.size }));
  if (files.length > limit.files || totalSize(files) > limit.size * MOST_BYTES_A_CHARACTER) throw tooLarge;
  const read = await Promise.all(files.map(decoded));
  if (read.reduce((length, file) => length + file.text.length, 0) > limit.size) throw tooLarge;
  return read;
}

const carriedOver = ({ format, tables, metrics, omitted }) => [
  element("h3", {}, dotted(FORMATS[format], say("tables_count", { count: tables }), say("metrics_count", { count: metrics }))),
  omissions(text.not_carried_over, omitted),
];

export function importModel(dropped = null) {
  const dialog = new Dialog(text.import_title, { wide: true });
  const project = projectChoice("import_semantic_model", "");
  const show = (picked) => {
    const files = wanted(picked ?? [], IN_FOLDER);
    const act = async () => {
      const fields = { project_id: project.id(), files: await texts(files) };
      await review(dialog, "import_semantic_model", fields, { action: text.import, back: () => show(picked), above: carriedOver });
    };
    const chosen = dotted(files.length === 1 ? files[0].path : say("files_count", { count: files.length }), sizeText(totalSize(files)));
    const pickers = row(picker(text.choose_files, "outlined", show), picker(text.choose_folder, "outlined", show, { folder: true }));
    if (picked) pickers.append(element("b", { role: "status" }, files.length ? chosen : text.no_model_files));
    dialog.show([quiet(text.import_help), pickers, project.node], files.length ? { action: text.preview, act } : {});
  };
  show(dropped);
}

export function exportModel() {
  const dialog = new Dialog(text.export_title, { wide: true });
  return dialog.wait(async () => {
    const { file_name: name, yaml, omitted } = await operate("export_semantic_model");
    const act = async () => {
      download(name, yaml);
      dialog.close();
    };
    dialog.show([element("p", {}, say("export_help", { name })), omissions(text.not_exported, omitted)], { action: text.download, act });
  });
}
