import { badge, diffView, facts, folded, row } from "../components.js";
import { button, element, fill, language, say, setup, text } from "../dom.js";

const TONES = { waiting: "waiting", approved: "good" };
const LONGEST_TIMER = 2 ** 31 - 1;
const clockError = Date.now() - setup.now * 1000;

const shown = (value) => element("code", {}, typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2));

/** What a turn waits for, and afterwards what became of it. */
export class ConfirmationCard {
  #head = element("header");
  #foot = element("footer");
  #details;
  #timer;
  #action;

  constructor({ confirmation_id: id, call_id: callId, tool_name: tool, arguments: given, summary, diff, expires_at: expiry }, decide) {
    Object.assign(this, { id, callId, decide, expiry: new Date(expiry) });
    const call = facts([[text.operation, shown(tool)], ...Object.entries(given).map(([name, value]) => [name, shown(value)])]);
    this.#details = folded(text.exact_call, call, Boolean(diff) && diffView(diff.trimEnd()));
    const properties = { className: "confirmation", tabIndex: -1, ariaLabel: text.confirmation };
    this.node = element("section", properties, this.#head, element("p", {}, summary), this.#details, this.#foot);
    this.wait();
  }

  /** Whether it was left undecided. */
  get isOpen() {
    return ["waiting", "sending", "expired"].includes(this.state);
  }

  /** The server has the decision, if one was being sent. */
  delivered() {
    if (this.state === "sending") this.settle(this.#action === "approve" ? "approved" : "rejected");
  }

  returned({ rejected, error }) {
    this.settle(rejected ? "rejected" : "approved");
    this.outcome = error;
    if (error) fill(this.#head, this.#head.firstChild, element("span", { className: "quiet" }, error));
  }

  #choose(action) {
    this.#action = action;
    this.settle("sending");
    this.decide(this, action);
  }

  wait() {
    const left = this.expiry - Date.now() + clockError;
    if (left <= 0) return this.settle("expired");
    this.settle("waiting");
    const until = say("expires_at", { time: this.expiry.toLocaleTimeString(language, { timeStyle: "short" }) });
    const choice = (action, className) => button(text[action], className, () => this.#choose(action));
    fill(this.#foot, row(choice("approve", "primary"), choice("reject", "outlined")), element("span", { className: "quiet" }, until));
    this.#timer = setTimeout(() => this.wait(), Math.min(left, LONGEST_TIMER));
  }

  settle(state) {
    clearTimeout(this.#timer);
    if (this.#foot.contains(document.activeElement)) this.node.focus({ preventScroll: true });
    this.state = this.node.dataset.state = state;
    this.#details.open = state === "waiting";
    const outcome = ["expired", "cancelled"].includes(state) && element("span", { className: "quiet" }, text.nothing_done);
    fill(this.#head, badge(text[`confirmation_${state}`], TONES[state]), outcome);
    fill(this.#foot);
  }
}
