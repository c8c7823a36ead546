import { badge, item, list, problem, section, showWhenReady } from "./components.js";
import { byId, fill, text } from "./dom.js";
import { current, enter, may, operate } from "./frame.js";
import { servers } from "./connections/servers.js";
import { clientSetup } from "./connections/setup.js";

async function ownTools() {
  const { tools } = current.project ? await operate("list_outside_tools") : { tools: [] };
  const line = (tool) => item({ title: tool.name, marks: badge(text[`mcp_use_${tool.use}`]), about: tool.description });
  return section({ title: text.mcp_servers, help: text.mcp_yours }, list(tools.map(line), text.mcp_none_for_you));
}

async function start() {
  await enter();
  await showWhenReady(byId("content"), async () => [clientSetup(), await (may("list_mcp_connections") ? servers() : ownTools())]);
}

start().catch((error) => fill(byId("content"), problem(error)));
