// What to paste into an AI client.
import { attempt, card, code, quiet, row, section, select, stack, toast } from "../components.js";
import { button, fill, text } from "../dom.js";
import { operate } from "../frame.js";

const asJson = (leadline) => JSON.stringify({ mcpServers: { leadline } }, null, 2);
const CLIENTS = {
  claude_code: ["Claude Code", (url, key) => `claude mcp add --transport http leadline ${url}/mcp --header "Authorization: Bearer ${key}"`],
  claude_desktop: ["Claude Desktop", (url, key) => asJson({ command: "leadline", args: ["mcp"], env: { LEADLINE_URL: url, LEADLINE_TOKEN: key } })],
  cursor: ["Cursor", (url, key) => asJson({ url: `${url}/mcp`, headers: { Authorization: `Bearer ${key}` } })],
};

export function clientSetup() {
  let key = "API_KEY";
  const [where, snippet, status] = [quiet(), code(), stack()];
  const draw = () => {
    fill(where, text[`mcp_in_${client.value}`]);
    fill(snippet, CLIENTS[client.value][1](location.origin, key));
  };
  const client = select(Object.entries(CLIENTS).map(([id, [name]]) => [id, name]), "claude_code", { ariaLabel: text.mcp_client, onchange: draw });
  const issue = button(text.mcp_new_key, "outlined", () =>
    attempt(issue, status, async () => {
      ({ key } = await operate("create_api_key", { name: CLIENTS[client.value][0] }));
      issue.hidden = true;
      fill(status, quiet(text.mcp_key_once));
      draw();
    }),
  );
  // A page that is not served over HTTPS has no clipboard, except on this machine.
  const copy = Boolean(navigator.clipboard) && button(text.copy, "outlined", () => navigator.clipboard.writeText(snippet.textContent).then(() => toast(text.copied)));
  draw();
  const content = card(row(client, where), snippet, row(issue, copy), status);
  content.classList.add("setup");
  return section({ title: text.mcp_clients, help: text.mcp_clients_help }, content);
}
