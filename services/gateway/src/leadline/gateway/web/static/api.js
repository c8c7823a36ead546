import { text } from "./dom.js";

const RECONNECTS = 20;

/** An error that the server reported, as against a connection that failed. */
export class ApiError extends Error {
  constructor(status, body) {
    super(body.message);
    Object.assign(this, { status, code: body.code, details: body.details ?? {} });
  }
}

async function send(method, path, body, headers = {}) {
  const reply = await fetch(path, {
    method,
    headers: { "X-Leadline": "1", "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify(body),
  });
  if (reply.status === 401) location.reload();
  if (!reply.ok) throw new ApiError(reply.status, await reply.json());
  return reply;
}

export const call = async (method, path, body) => (await send(method, path, body)).json();

/** In words for the user, since a browser's own for a failed connection say nothing. */
export const messageOf = (error) => (error instanceof TypeError && /fetch|load failed/i.test(error.message) ? text.unreachable : error.message);

/** For `catch`: these statuses mean that there is nothing to show. */
export const nullOn = (...statuses) => (error) => (statuses.includes(error.status) ? null : Promise.reject(error));

/** Posts a form. Only XMLHttpRequest tells how much has been sent. */
export function upload(path, form, { onProgress, signal }) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.open("POST", path);
    request.setRequestHeader("X-Leadline", "1");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded, total);
    request.onload = () => {
      if (request.status === 200) resolve(request.response);
      else reject(new ApiError(request.status, request.response ?? { message: `HTTP ${request.status} ${request.statusText}` }));
    };
    request.onerror = () => reject(new Error(text.not_sent));
    request.onabort = () => reject(new Error(text.sending_stopped));
    signal.onabort = () => request.abort();
    request.send(form);
  });
}

export async function everyPage(path) {
  const items = [];
  for (let query = ""; ; ) {
    const page = await call("GET", `${path}?limit=500${query}`);
    items.push(...page.items);
    if (page.next_cursor === null) return items;
    query = `&cursor=${page.next_cursor}`;
  }
}

/** EventSource cannot POST, so the stream is split here. Leadline sends one `data` line for each event. */
async function* serverSentEvents(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let buffer = "", chunk; !(chunk = await reader.read()).done; ) {
    const blocks = (buffer + chunk.value).split("\n\n");
    buffer = blocks.pop();
    for (const block of blocks) {
      const field = (name) => block.split("\n").find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      yield { id: field("id"), data: JSON.parse(field("data")) };
    }
  }
}

export const randomId = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((id, n) => id + n.toString(36), "");

/** A turn's events up to its last, across lost connections. Give a request to start it, or its id to replay it. */
export async function* followTurn({ request, turnId }) {
  const key = randomId();
  let lastId = turnId && `${turnId}:0`;
  for (let attempt = 0; attempt < RECONNECTS; attempt++) {
    try {
      const headers = lastId ? { "Last-Event-ID": lastId } : { "Idempotency-Key": key };
      for await (const { id, data } of serverSentEvents(await send("POST", "/agent/chat/stream", request, headers))) {
        lastId = id ?? lastId;
        yield data;
        if (data.type === "done" || data.type === "error") return;
      }
    } catch (error) {
      if (error instanceof ApiError && !(lastId && error.status === 503)) throw error;
    }
    yield { type: "reconnecting" };
    await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** attempt, 3000)));
  }
  yield { type: "connection_lost" };
}
