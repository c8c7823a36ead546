// Where the project's data comes from: files, and a database.
import { checkbox, choice, dotted, field, fields, grid, input, item, list, listed, notes, problem, section, toast } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, say, text } from "../dom.js";
import { current, linkTo, may, operate } from "../frame.js";
import { importModel } from "./interchange.js";
import { loader } from "./loading.js";
import { loadsSection } from "./loads.js";
import { typeName } from "./options.js";
import { exampleLinks, known, projectChoice, refresh } from "./project.js";

// A source's label is its database's, if it has one, and then this, if it has files.
const FILES_LABEL = /(^| and )uploaded files$/;

function preview({ name, columns, preview: rows }) {
  const heading = (column) => ({
    label: [column.name, element("small", {}, typeName(column.type))],
    className: ["integer", "number"].includes(column.type) ? "number" : "",
  });
  const cell = (value, at) => {
    if (typeof value === "boolean") return value ? text.yes : text.no;
    return columns[at].type.startsWith("timestamp") ? value?.replace("T", " ") : value;
  };
  return grid(name, columns.map(heading), rows.map((cells) => cells.map(cell)));
}

function deleteTable({ name, rows }) {
  const content = element("p", {}, say("delete_table_help", { count: rows }));
  confirmThen({ title: say("delete_title", { name }), content, action: text.remove }, async () => {
    await operate("delete_file_table", { table: name });
    toast(say("deleted", { name }));
    await refresh();
  });
}

async function tablesSection() {
  const { tables } = await operate("list_file_tables");
  const entry = (table) =>
    item({
      title: table.name,
      about: dotted(say("rows", { count: table.rows }), say("columns_count", { count: table.columns.length })),
      actions: button(text.remove, "plain", () => deleteTable(table)),
      more: () => preview(table),
    });
  return tables.length > 0 && section({ title: text.file_tables }, list(tables.map(entry)));
}

function connect(database) {
  const dialog = new Dialog(text.connect_database);
  const project = projectChoice("connect_source", "", { preferNew: Boolean(database) });
  const dsn = input({ required: true, maxLength: 4000, spellcheck: false, placeholder: "postgresql://USER:PASSWORD@HOST/DATABASE" });
  const [schemas, zone, replace] = [input({ placeholder: text.schemas_hint }), input({ placeholder: text.zone_hint }), checkbox()];
  const act = async () => {
    const description = await operate("connect_source", {
      project_id: project.id(),
      dsn: dsn.value.trim(),
      schemas: listed(schemas.value),
      time_zone: zone.value.trim() || null,
      replace: replace.checked,
    });
    dialog.isEdited = false;
    await refresh(description.project_id);
    const heading = element("h3", { className: "done" }, say("connected", { count: description.table_names.length }));
    dialog.show([heading, notes(description.notes), exampleLinks(known.description?.examples ?? [])]);
  };
  dialog.show(
    [
      field(text.dsn, dsn, text.dsn_hint),
      project.node,
      fields(field(text.schemas, schemas), field(text.zone, zone)),
      Boolean(database) && choice(replace, text.replace_database, text.replace_database_hint),
    ],
    { action: text.connect, act },
  );
}

function databaseSection() {
  const database = (known.description ?? known.model)?.source.replace(FILES_LABEL, "");
  const mayConnect = may("connect_source");
  const actions = mayConnect && button(database ? text.connect_another : text.connect_database, "outlined", () => connect(database));
  const entry = database
    ? item({ title: database, about: text.database_help, actions })
    : item({ title: text.no_database, about: mayConnect ? text.no_database_help : text.no_database_ask, actions });
  return section({ title: text.database }, list([entry]));
}

/** Until there is a model, and with it a tab that has this. */
function importSection() {
  const actions = button(text.import, "outlined", () => importModel());
  return section({ title: text.tab_model }, list([item({ title: text.have_model, about: text.import_help, actions })]));
}

/** The third way to begin, beside a file and a database. */
function demoSection() {
  const isThere = "demo" in current.me.roles;
  const actions = isThere && element("a", { className: "primary", href: linkTo("/", { project: "demo" }) }, text.demo_open);
  return section({ title: text.demo_try }, list([item({ title: text.demo_about, about: !isThere && text.demo_start, actions })]));
}

export const sourcesPanel = {
  name: "sources",
  isOffered: () => may("load_files"),
  async content() {
    const stored = may("list_file_tables") ? [tablesSection(), loadsSection()] : [];
    const sections = await Promise.all(stored.map((each) => each.catch(problem)));
    return [loader, sections, databaseSection(), !known.model && may("import_semantic_model") && importSection(), !(known.description ?? known.model) && demoSection()];
  },
};
