import { row } from "../components.js";
import { button, element, failure, fill, icon, text } from "../dom.js";
import { resultCard } from "../result.js";
import { outputOf } from "../scenarios/output.js";
import { ConfirmationCard } from "./confirmation.js";
import { markdown } from "./markdown.js";

const duration = (milliseconds) => (milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`);

export const fileChip = (name, ...more) => element("li", { title: name }, icon("file"), element("span", {}, name), more);

/** One question and its answer, filled in as the events arrive. */
export class TurnView {
  #steps = element("ol");
  #status = element("summary");
  #progress = element("details", { className: "steps" }, this.#status, this.#steps);
  #cards = element("div", { className: "results" });
  #answer = element("div", { className: "answer" });
  #output = element("div", { className: "output" });
  #results = element("div", { className: "results" });
  #notice = element("div", { className: "notice" });
  #choices = element("div", { className: "suggestions" });
  #followUps = element("div", { className: "suggestions follow-ups", role: "group", ariaLabel: text.follow_ups });
  #footer = element("footer", {}, this.#followUps);
  #calls = new Map();
  #draft = "";
  #awaited = null;
  /** The latest confirmation. */
  card = null;

  constructor(question, files, { ask, decide, offers }) {
    Object.assign(this, { ask, decide, offers });
    const asked = [element("p", { className: "question" }, question), element("ul", { className: "files" }, files.map((name) => fileChip(name)))];
    const parts = [this.#progress, this.#cards, this.#answer, this.#notice, this.#output, this.#results, this.#choices, this.#footer];
    this.node = element("article", { className: "turn" }, asked, parts);
    this.busy();
  }

  busy(label = `${text.working}…`) {
    this.node.ariaBusy = "true";
    this.#status.textContent = label;
    Object.assign(this.#progress, { open: true, hidden: false });
    fill(this.#notice);
  }

  show(event) {
    switch (event.type) {
      case "reconnecting":
        return this.#notice.hasChildNodes() || fill(this.#notice, element("p", { className: "working offline", role: "status" }, text.reconnecting));
      case "connected":
        return fill(this.#notice);
      case "thinking":
        return this.#step(event.content);
      case "tool_call":
        return this.#calls.set(event.call_id, this.#step(text[`tool_${event.tool_name}`] ?? event.tool_name.replaceAll("_", " ")));
      case "tool_confirm":
        this.card = this.#awaited = new ConfirmationCard(event, this.decide);
        return this.#cards.append(this.card.node);
      case "tool_result":
        return this.#returned(event);
      case "block_delta":
        return this.#write(event.reset ? "" : this.#draft + event.content);
      case "done":
        return this.finish(event);
      case "error":
        return this.#failed(event);
    }
  }

  showResult(result) {
    this.#results.append(resultCard(result, this.offers));
  }

  /** Only a model writes Markdown. In code's own sentences, an asterisk is somebody's data. */
  finish(result) {
    let { answer } = result;
    const { confirmation, suggestions = [], model_name: model, latency_ms: milliseconds, tool_calls: calls = [], structured_output: output = {} } = result;
    this.#write("");
    for (const { result } of calls.filter((call) => call.success && call.tool_name === "generate_report")) {
      answer = answer.replace(`\n${result.url}`, "");
      this.#results.append(row(element("a", { className: "primary", href: `/reports${new URL(result.url).search}` }, text.report_open)));
    }
    if (Object.keys(output).length) fill(this.#output, outputOf(result));
    else if (!confirmation && answer !== this.card?.outcome) fill(this.#answer, model ? markdown(answer) : element("p", {}, answer));
    fill(this.#choices, suggestions.map((question) => this.#suggestion(question)));
    // After a confirmation, most of the time would be the user's own.
    this.rest(milliseconds && !this.card ? ` · ${duration(milliseconds)}` : "");
  }

  /** Each of the `ways` out is a label and what it does. */
  fail(message, ways = []) {
    this.#write("");
    fill(this.#notice, failure(message), ways.length > 0 && row(ways.map(([label, act]) => button(label, "outlined", act))));
    this.rest();
  }

  showFollowUps(questions) {
    fill(this.#followUps, questions.map((question) => this.#suggestion(question)));
  }

  showFeedback(node) {
    fill(this.#footer, this.#followUps, node);
  }

  #suggestion(question) {
    return button(question, "suggestion", () => this.ask(question));
  }

  #write(draft) {
    this.#draft = draft;
    fill(this.#answer, markdown(draft));
  }

  #step(content) {
    this.#write("");
    return this.#steps.appendChild(element("li", {}, content));
  }

  #returned({ call_id: id, success, error, rejected, result }) {
    const step = this.#calls.get(id);
    step.className = success ? "ok" : "failed";
    if (error) step.append(`: ${error}`);
    if (result) this.showResult(result);
    // A model may use a call's id again.
    if (this.#awaited?.callId !== id) return;
    this.#awaited.returned({ rejected, error });
    this.#awaited = null;
  }

  #failed({ code, message, result }) {
    if (result?.raw_output || result?.references.length) fill(this.#output, outputOf(result));
    const wasWaiting = this.card?.isOpen;
    if (wasWaiting) this.card.settle(code === "cancelled" ? "cancelled" : "decided");
    this.fail(message);
    if (code === "cancelled") fill(this.#notice, !wasWaiting && element("p", { className: "quiet" }, text.stopped));
  }

  rest(time = "") {
    this.node.ariaBusy = "false";
    this.#status.textContent = `${text.steps}${time}`;
    Object.assign(this.#progress, { open: false, hidden: !this.#steps.hasChildNodes() });
  }
}
