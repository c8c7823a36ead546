// Adds or edits a connection. Its URL and headers are never shown, and an empty field keeps them.
import { field, fields, input, listed, select, stack } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, fill, say, text } from "../dom.js";
import { operate } from "../frame.js";

const labelled = (values, prefix) => values.map((each) => [each, text[prefix + each]]);

function headersIn(typed) {
  const pairs = typed.split("\n").filter((line) => line.trim()).map((line) => line.match(/^\s*([\w-]+)\s*:(.*)$/));
  if (pairs.includes(null)) throw new Error(text.mcp_bad_header);
  return Object.fromEntries(pairs.map(([, name, value]) => [name, value.trim()]));
}

export function editConnection(connection, commands, onSaved) {
  const dialog = new Dialog(connection ? say("mcp_edit", connection) : text.mcp_add);
  const isStored = Boolean(connection);
  const name = input({ required: true, maxLength: 24, pattern: "[a-z][a-z0-9]*([_\\-][a-z0-9]+)*", value: connection?.name ?? "", disabled: isStored });
  const transport = select(labelled(["http", "sse", "stdio"], "mcp_"), connection?.transport ?? "http", { disabled: isStored, onchange: drawTarget });
  const url = input({ className: "secret", maxLength: 4000, spellcheck: false, required: !isStored, placeholder: isStored ? text.channel_unchanged : "https://example.com/mcp" });
  const headers = element("textarea", { className: "secret", spellcheck: false, placeholder: "Authorization: Bearer …" });
  const command = select(commands.map((each) => [each, each]), connection?.command, { required: true });
  const role = select(labelled(["admin", "analyst", "viewer"], "mcp_role_"), connection?.role ?? "admin");
  const projects = input({ maxLength: 4000, value: connection?.projects.join(", ") ?? "" });
  const timeout = input({ type: "number", required: true, min: 0.1, max: 300, step: "any", value: connection?.timeout ?? 30 });
  const target = stack();

  function drawTarget() {
    const kept = connection?.header_names.join(", ");
    const overHttp = [field(text.mcp_url, url), field(text.mcp_headers, headers, kept ? say("mcp_headers_kept", { names: kept }) : text.mcp_headers_hint)];
    fill(target, transport.value === "stdio" ? field(text.mcp_command, command, text.mcp_command_hint) : overHttp);
  }

  function where() {
    if (transport.value === "stdio") return { command: command.value };
    const address = url.value.trim();
    return { ...(address && { url: address }), ...((address || headers.value.trim()) && { headers: headersIn(headers.value) }) };
  }

  async function save() {
    const values = { name: name.value, role: role.value, projects: listed(projects.value), timeout: Number(timeout.value), ...where() };
    await (isStored ? operate("update_mcp_connection", values) : operate("create_mcp_connection", { transport: transport.value, ...values }));
    dialog.close();
    await onSaved(name.value);
  }

  drawTarget();
  dialog.show(
    [
      fields(field(text.mcp_name, name, text.mcp_name_hint), field(text.mcp_transport, transport)),
      target,
      fields(field(text.mcp_role, role), field(text.mcp_timeout, timeout)),
      field(text.mcp_projects, projects, text.mcp_projects_hint),
    ],
    { action: text.save, act: save },
  );
}
