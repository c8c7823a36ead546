import { text } from "./dom.js";

/** Longer than any read may take on the server. */
const READ_MILLISECONDS = 180_000;

/** An error that the server reported, as against a connection that failed. */
export class ApiError extends Error {
  constructor(status, body) {
    super(body.message);
    Object.assign(this, { status, code: body.code, details: body.details ?? {} });
  }
}

export async function send(method, path, body, { headers, signal = method === "GET" ? AbortSignal.timeout(READ_MILLISECONDS) : null } = {}) {
  const reply = await fetch(path, {
    method,
    headers: { "X-Leadline": "1", "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify(body),
    signal,
  });
  if (reply.status === 401) location.reload();
  // What is not JSON comes from a proxy in between.
  if (!reply.ok) throw new ApiError(reply.status, await reply.json().catch(() => ({ message: `${text.unreachable} (HTTP ${reply.status})` })));
  return reply;
}

export const call = async (method, path, body) => (await send(method, path, body)).json();

/** In words for the user, since a browser's own for a failed connection say nothing. */
export const messageOf = (error) =>
  error.name === "TimeoutError" || (error instanceof TypeError && /fetch|load failed/i.test(error.message)) ? text.unreachable : error.message;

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

export const randomId = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((id, n) => id + n.toString(36), "");
