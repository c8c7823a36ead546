import { button, element, failure, text } from "./dom.js";
import { resultCard } from "./result.js";

/** One question and its answer, filled in as the events arrive. */
export class TurnView {
  #steps = element("ol");
  #status = element("summary", {}, `${text.working}…`);
  #progress = element("details", { className: "steps", open: true }, this.#status, this.#steps);
  #answer = element("p", { className: "answer" });
  #results = element("div", { className: "results" });
  #calls = new Map();

  constructor(question, { ask, edits }) {
    Object.assign(this, { ask, edits });
    const asked = element("p", { className: "question" }, question);
    this.node = element("article", { className: "turn", ariaBusy: "true" }, asked, this.#progress, this.#answer, this.#results);
  }

  show(event) {
    this.#status.textContent = event.type === "reconnecting" ? text.reconnecting : `${text.working}…`;
    switch (event.type) {
      case "thinking":
        return this.#step(event.content);
      case "tool_call":
        return this.#calls.set(event.call_id, this.#step(text[event.tool_name] ?? event.tool_name));
      case "tool_result":
        return this.#returned(event);
      case "block_delta":
        return event.reset ? this.#answer.replaceChildren() : this.#answer.append(event.content);
      case "reconnecting":
        return this.#answer.replaceChildren();
      case "text":
        return this.#answer.replaceChildren(event.content);
      case "done":
        return this.finish(event);
      case "error":
        return this.fail(event.message);
      case "connection_lost":
        return this.fail(text.connection_lost);
    }
  }

  showResult(result) {
    this.#results.append(resultCard(result, this.edits));
  }

  finish({ answer, suggestions = [], latency_ms: milliseconds }) {
    this.#answer.replaceChildren(answer);
    const choices = suggestions.map((question) => button(question, "suggestion", () => this.ask(question)));
    this.node.append(element("div", { className: "suggestions" }, choices));
    this.#close(milliseconds === undefined ? "" : ` · ${milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`}`);
  }

  fail(message) {
    this.#answer.replaceWith(failure(message));
    this.#close("");
  }

  #step(content) {
    return this.#steps.appendChild(element("li", {}, content));
  }

  #returned({ call_id: id, success, error, result }) {
    const step = this.#calls.get(id);
    step.className = success ? "ok" : "failed";
    if (error) step.append(`: ${error}`);
    if (result) this.showResult(result);
  }

  #close(duration) {
    this.node.ariaBusy = "false";
    this.#status.textContent = `${text.steps}${duration}`;
    Object.assign(this.#progress, { open: false, hidden: !this.#steps.hasChildNodes() });
  }
}
