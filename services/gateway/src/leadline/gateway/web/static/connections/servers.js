// The outside servers, and how each of their tools may be used.
import { attempt, badge, code, dotted, folded, item, list, problem, quiet, section, select, stack } from "../components.js";
import { confirmThen } from "../dialog.js";
import { button, element, failure, fill, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { editConnection } from "./form.js";

const TONES = { connected: "good", connecting: "waiting", failed: "bad" };
const USES = ["confirm", "trusted", "off"];
const [lines, status] = [stack(), stack()];
let commands;

function toolLine({ name }, tool) {
  const change = () =>
    attempt(use, status, async () => {
      try {
        await operate("set_outside_tool_use", { name, tool: tool.name, use: use.value, schema_hash: tool.schema_hash });
        tool.use = use.value;
      } finally {
        use.value = tool.use;
      }
    });
  const use = select(USES.map((each) => [each, text[`mcp_use_${each}`]]), tool.use, { ariaLabel: say("mcp_use", tool), onchange: change });
  const more = () => [element("p", {}, tool.description), folded(text.mcp_schema, code(JSON.stringify(tool.input_schema, null, 2)))];
  return item({ title: tool.name, about: element("span", { className: "brief" }, tool.description), actions: use, more });
}

function line(connection, opened) {
  const { name, enabled, tools } = connection;
  const action = (label, operation, fields) => {
    const trigger = button(label, "plain", () => attempt(trigger, status, () => operate(operation, { name, ...fields }).then(() => show(name))));
    return trigger;
  };
  const remove = () =>
    confirmThen({ title: say("delete_title", connection), content: element("p", {}, text.mcp_delete_help), action: text.remove }, () =>
      operate("delete_mcp_connection", { name }).then(() => show()),
    );
  const node = item({
    title: name,
    marks: [badge(text[`mcp_${connection.status}`], TONES[connection.status]), badge(text[`mcp_${connection.transport}`])],
    about: dotted(connection.host ?? connection.command, say("mcp_tools", { count: tools.length }), text[`mcp_role_${connection.role}`], connection.projects.join(", ")),
    actions: [
      enabled && action(text.mcp_sync, "sync_mcp_connection"),
      action(enabled ? text.mcp_switch_off : text.mcp_switch_on, "update_mcp_connection", { enabled: !enabled }),
      button(text.edit, "plain", () => editConnection(connection, commands, show)),
      button(text.remove, "plain", remove),
    ],
    more: () => [
      connection.error && failure(connection.error),
      list(tools.map((tool) => toolLine(connection, tool)), text.mcp_no_tools),
      tools.length > 0 && element("small", {}, quiet(text.mcp_trust_help)),
    ],
    open: name === opened,
  });
  node.classList.add("connection");
  return node;
}

/** `opened` names the one to unfold. Those that are still connecting are waited for, and drawn again. */
async function show(opened, waits = true) {
  const found = await operate("list_mcp_connections");
  commands = found.commands;
  fill(lines, list(found.items.map((connection) => line(connection, opened)), text.mcp_none));
  const pending = found.items.filter((connection) => waits && connection.status === "connecting");
  for (const { name } of pending) operate("sync_mcp_connection", { name }).then(() => show(opened, false), (error) => fill(status, problem(error)));
}

export async function servers() {
  await show();
  const actions = button(text.mcp_add, "primary", () => editConnection(null, commands, show));
  return section({ title: text.mcp_servers, help: text.mcp_servers_help, actions }, lines, status);
}
