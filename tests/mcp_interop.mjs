// The official TypeScript client on Streamable HTTP. Takes an edition, a URL and the calls, and prints the results.
const [edition, url, calls] = process.argv.slice(2);
const parts = edition === "1" ? ["sdk/client/index.js", "sdk/client/streamableHttp.js"] : ["client"];
const { Client, StreamableHTTPClientTransport } = Object.assign({}, ...(await Promise.all(parts.map((part) => import(`@modelcontextprotocol/${part}`)))));

const client = new Client({ name: "interop", version: "1" }, { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "auto" } });
const question = edition === "1" ? (await import("@modelcontextprotocol/sdk/types.js")).ElicitRequestSchema : "elicitation/create";
client.setRequestHandler(question, () => ({ action: "accept", content: { confirm: true } }));
const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${process.env.KEY}` } } });
await client.connect(transport);
// From here on, it checks each result against its tool's output schema.
await client.listTools();
const results = [];
for (const [name, given] of JSON.parse(calls)) {
  const result = await client.callTool({ name, arguments: given });
  if (result.isError) throw new Error(result.content[0].text);
  results.push(result.structuredContent);
}
console.log(JSON.stringify({ revision: transport.protocolVersion, results }));
await client.close();
