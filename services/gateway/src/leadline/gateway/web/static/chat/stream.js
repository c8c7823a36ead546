// A turn's events, each once and in order, across lost connections.
import { ApiError, randomId, send } from "../api.js";

const PATIENCE = 60_000;
/** The server sends a heartbeat at least every 20 seconds. */
const SILENCE = 45_000;
const SENDING = 180_000;
const AWAY = [502, 503, 504];

/** EventSource cannot POST, so the stream is split here. Leadline sends one `data` line for each event. */
async function* serverSentEvents(reply, onChunk) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let buffer = "", chunk; !(chunk = await reader.read()).done; ) {
    onChunk();
    const blocks = (buffer + chunk.value).split("\n\n");
    buffer = blocks.pop();
    for (const block of blocks) {
      const field = (name) => block.split("\n").find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      if (field("data")) yield { id: field("id"), data: JSON.parse(field("data")) };
    }
  }
}

/**
 * Give it a `path` and a `body` to start or continue a turn, or else the `lastId` to resume after.
 * It adds the events `connected`, `reconnecting` and `connection_lost`. After the last, `events` may be called again.
 */
export class TurnStream {
  #key = randomId();
  /** Provisional text is not stored, so after a gap the rest of it would read as if it were the whole. */
  #hasGap;

  constructor({ path, body, lastId = null }) {
    Object.assign(this, { path, body, lastId });
    this.#hasGap = lastId !== null;
  }

  async *events(signal) {
    for (let failures = 0, giveUp; !signal.aborted; failures++) {
      let last;
      try {
        for await (last of this.#connection(signal)) {
          if (last.type !== "connected") failures = 0;
          if (last.type === "block_delta" && last.reset) this.#hasGap = false;
          if (last.type !== "block_delta" || !this.#hasGap) yield last;
          if (last.type === "error" || (last.type === "done" && !last.confirmation)) return;
        }
      } catch (error) {
        if (error instanceof ApiError && !AWAY.includes(error.status)) throw error;
      }
      // One that asked for a confirmation ends here, unless that has been given since.
      if (last?.type === "done" || signal.aborted) return;
      this.#hasGap = true;
      if (failures === 0) giveUp = Date.now() + PATIENCE;
      if (Date.now() > giveUp) return yield { type: "connection_lost" };
      yield { type: "reconnecting" };
      await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, 3000)));
    }
  }

  async *#connection(signal) {
    const line = new AbortController();
    let timer;
    const expectWithin = (milliseconds) => {
      clearTimeout(timer);
      timer = setTimeout(() => line.abort(), milliseconds);
    };
    const [path, body, headers] = this.lastId
      ? ["/agent/chat/stream", null, { "Last-Event-ID": this.lastId }]
      : [this.path, this.body, { "Idempotency-Key": this.#key, Accept: "text/event-stream" }];
    try {
      expectWithin(body?.attachments?.length ? SENDING : SILENCE);
      const reply = await send("POST", path, body, { headers, signal: AbortSignal.any([signal, line.signal]) });
      expectWithin(SILENCE);
      yield { type: "connected", turnId: reply.headers.get("X-Turn-Id") };
      for await (const { id, data } of serverSentEvents(reply, () => expectWithin(SILENCE))) {
        // With no id, it is the gateway that gave up waiting, and the turn itself may yet go on.
        if (data.type === "error" && !id && ["unavailable", "deadline_exceeded"].includes(data.code)) return;
        this.lastId = id ?? this.lastId;
        yield data;
      }
    } finally {
      clearTimeout(timer);
      line.abort();
    }
  }
}
