// The open conversation: its turns, and the streams of those that are still running.
import { messageOf, nullOn } from "../api.js";
import { attempt, stack, toast, working } from "../components.js";
import { button, byId, fill, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { giveBack, showBusy } from "./composer.js";
import { feedbackOn } from "./feedback.js";
import { offersFor } from "./offers.js";
import { ofScenario } from "./scenario.js";
import { TurnStream } from "./stream.js";
import { TurnView } from "./turn.js";

const TURNS_AT_ONCE = 8;

export class Conversation {
  #closed = new AbortController();
  #running = new Set();
  #feedback = new Map();
  #turns = [];
  /** Messages are sent one after another, so that a retry cannot change their order. */
  #sent = Promise.resolve();

  /** `ask` sends a suggested question, and `onAccepted` hears of each message that the server has stored. */
  constructor(session, { ask, onAccepted }) {
    Object.assign(this, { session, suggest: ask, onAccepted });
    fill(byId("turns"));
    fill(byId("earlier"));
    showBusy(false);
  }

  get #latest() {
    return this.#turns.at(-1);
  }

  close() {
    this.#closed.abort();
  }

  /** Shows the latest turns, and tells whether there is such a conversation. */
  load() {
    const loading = this.#load();
    this.#sent = loading.catch(() => {});
    return loading;
  }

  ask(question, attachments = [], more = {}) {
    const turn = this.#turn(question, attachments.map(({ name }) => name));
    const body = { project_id: current.project, session_id: this.session, message: question, attachments, ...ofScenario, ...more };
    this.#latest?.view.showFollowUps([]);
    this.#turns.push(Object.assign(turn, { body }));
    this.add(turn.view);
    const send = (next) => {
      turn.onAccepted = next;
      this.#follow(turn, new TurnStream({ path: "/agent/chat/stream", body })).finally(next);
    };
    this.#sent = this.#sent.then(() => new Promise(send));
  }

  add(view) {
    view.node.classList.add("new");
    byId("turns").append(view.node);
    view.node.scrollIntoView({ block: "start" });
  }

  stop() {
    for (const turn of [...this.#running].reverse()) {
      turn.isStopping = true;
      turn.view.busy(text.stopping);
      if (turn.id) this.#cancel(turn);
    }
  }

  #turn(question, files, id = null) {
    const turn = { id };
    const decide = (card, action) => this.#decide(turn, card, action);
    return Object.assign(turn, { view: new TurnView(question, files, { ask: this.suggest, decide, offers: offersFor(this.session, question, this.suggest) }) });
  }

  async #load() {
    fill(byId("earlier"), working(text.opening));
    const feedback = may("get_conversation_feedback") && operate("get_conversation_feedback", { session_id: this.session });
    const [page, given] = (await Promise.all([this.#page(null), feedback]).catch(nullOn(404))) ?? [];
    if (this.#closed.signal.aborted) return true;
    fill(byId("earlier"));
    if (!page) return false;
    this.#feedback = new Map(given?.items?.map((item) => [item.turn_id, item]));
    this.#showPage(page);
    this.#latest.view.node.scrollIntoView({ block: "start" });
    return true;
  }

  async #page(cursor) {
    const page = await operate("get_conversation", { session_id: this.session, limit: TURNS_AT_ONCE, cursor });
    await Promise.all(page.turns.map(async (past) => Object.assign(past, await operate("read_turn_events", { turn_id: past.turn_id }))));
    return page;
  }

  #showPage({ turns: stored, next_cursor: cursor }) {
    const turns = stored.map((past) => this.#turn(past.message, past.attachments, past.turn_id));
    this.#turns.unshift(...turns);
    byId("turns").prepend(...turns.map((turn) => turn.view.node));
    turns.forEach((turn, at) => this.#replay(turn, stored[at]));
    const status = stack();
    const more = button(text.earlier_turns, "outlined", () => attempt(more, status, () => this.#showEarlier(cursor)));
    fill(byId("earlier"), cursor !== null && [more, status]);
  }

  async #showEarlier(cursor) {
    const page = await this.#page(cursor);
    if (this.#closed.signal.aborted) return;
    const first = byId("turns").firstChild;
    const top = first.getBoundingClientRect().top;
    this.#showPage(page);
    byId("scroller").scrollTop += first.getBoundingClientRect().top - top;
    Object.assign(first.previousSibling ?? first, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  #replay(turn, { events, finished }) {
    for (const { seq, event } of events) {
      turn.seq = seq;
      this.#show(turn, event);
    }
    if (finished) return this.#cancelOvertaken();
    if (turn.view.card?.isOpen) turn.view.card.settle("decided");
    turn.view.node.classList.add("new");
    this.#follow(turn, new TurnStream({ lastId: `${turn.id}:${turn.seq ?? 0}` }));
  }

  /** Only the latest turn that the server has can wait for a confirmation. */
  #cancelOvertaken() {
    for (const { view } of this.#turns.filter((turn) => turn.id).slice(0, -1)) if (view.card?.isOpen) view.card.settle("cancelled");
  }

  #show(turn, event) {
    const { view, body } = turn;
    view.show(event);
    if (event.type === "error" && body) this.#offerWaysOut(turn, event);
    if (event.type !== "done" || event.confirmation) return;
    if (may("set_feedback")) view.showFeedback(feedbackOn(turn.id, this.#feedback.get(turn.id)));
    if (turn === this.#latest && event.status === "success" && !Object.keys(event.structured_output).length) this.#suggestFollowUps(turn, event.results.at(-1));
  }

  async #follow(turn, stream, onRefused = (error) => this.#refused(turn, error)) {
    const { signal } = this.#closed;
    if (signal.aborted) return;
    turn.view.busy();
    this.#running.add(turn);
    showBusy(true);
    let refusal;
    try {
      for await (const event of stream.events(signal)) {
        if (event.type === "connected") this.#connected(turn, event.turnId);
        if (event.type === "connection_lost") turn.view.fail(text.connection_lost, [[text.try_again, () => this.#follow(turn, stream, onRefused)]]);
        else this.#show(turn, event);
      }
    } catch (error) {
      refusal = error;
    }
    if (signal.aborted) return;
    if (stream.lastId) turn.seq = Number(stream.lastId.split(":")[1]);
    turn.isStopping = false;
    this.#running.delete(turn);
    showBusy(this.#running.size > 0);
    this.#cancelOvertaken();
    if (refusal) onRefused(refusal);
  }

  #connected(turn, id) {
    if (!turn.id) {
      turn.id = id;
      this.#cancelOvertaken();
      turn.onAccepted();
      this.onAccepted();
    }
    turn.view.card?.delivered();
    if (turn.isStopping) this.#cancel(turn);
  }

  #refused(turn, error) {
    turn.view.fail(messageOf(error));
    if (!turn.id) giveBack(turn.body);
  }

  /** An attachment that can be read in several ways is sent again, with the way that the user chooses. */
  #offerWaysOut({ view, body: { message, attachments, document_ids: documents } }, { code, message: reason, details }) {
    const unclear = attachments.length === 1 ? attachments : attachments.filter(({ name }) => reason.includes(name));
    if (code === "needs_choice" && unclear.length === 1) {
      const sendWith = (options) => attachments.map((file) => (file === unclear[0] ? { ...file, options: { ...file.options, ...options } } : file));
      // A sentence about a command's option is for those who get no buttons.
      const doubt = reason.split(/(?<=\. |。)/).filter((sentence, at) => at === 0 || !sentence.includes("--")).join("");
      view.fail(doubt, details.choices.map(({ label, options }) => [label, () => this.ask(message, sendWith(options))]));
    } else if (["model_failed", "source_failed", "unavailable", "deadline_exceeded"].includes(code)) {
      view.fail(reason, [[text.ask_again, () => this.ask(message, [], { document_ids: documents })]]);
    }
  }

  #cancel(turn) {
    operate("cancel_turn", { turn_id: turn.id }).catch((error) => {
      turn.isStopping = false;
      if (this.#running.has(turn)) turn.view.busy();
      toast(messageOf(error));
    });
  }

  #decide(turn, card, action) {
    const path = `/agent/chat/${encodeURIComponent(this.session)}/confirm`;
    const refused = (error) => {
      card.wait();
      turn.view.fail(messageOf(error));
    };
    const stream = new TurnStream({ path, body: { action, confirmation_id: card.id } });
    this.#follow(turn, stream, (error) => (error.code === "conflict" ? this.#catchUp(turn, card, error).catch(refused) : refused(error)));
  }

  /** The confirmation was settled by time, or in another window. */
  async #catchUp(turn, card, { details }) {
    const rest = await operate("read_turn_events", { turn_id: turn.id, after: turn.seq });
    turn.view.rest();
    if (rest.finished && !rest.events.length) card.settle(details.expired ? "expired" : "cancelled");
    else this.#replay(turn, rest);
  }

  /** They are a convenience, so a failure shows nothing. */
  async #suggestFollowUps(turn, result) {
    // They are made for this project's own data, and not for attached tables or several projects.
    if (!result?.query || result.from_attachments || result.columns.includes("project")) return;
    const asked = { query: result.asked ?? result.query, language: result.language };
    const { suggestions } = await operate("suggest_follow_ups", asked).catch(() => ({ suggestions: [] }));
    if (turn === this.#latest) turn.view.showFollowUps(suggestions);
  }
}
