// The sidebar's list of conversations.
import { messageOf } from "../api.js";
import { field, input, toast, when } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { byId, element, fill, iconButton, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { chatLink, ofScenario } from "./scenario.js";

const FIRST_PAGE = 8;
const NEXT_PAGES = 30;

export class History {
  #items = [];
  #cursor = null;
  #session = null;

  constructor({ open, onDeleted }) {
    Object.assign(this, { open, onDeleted });
    byId("more-conversations").onclick = () => this.#more().catch((error) => toast(messageOf(error)));
  }

  /** Reads the latest again, and keeps the older ones that are on show. */
  async refresh() {
    const { items, next_cursor: cursor } = await operate("list_conversations", { ...ofScenario, limit: FIRST_PAGE });
    if (!this.#items.length || cursor === null) [this.#items, this.#cursor] = [[], cursor];
    this.#show([...items, ...this.#items]);
  }

  mark(session) {
    this.#session = session;
    for (const link of byId("conversations").querySelectorAll("a")) link.ariaCurrent = link.dataset.session === session ? "page" : null;
  }

  async #more() {
    const count = this.#items.length;
    const page = await operate("list_conversations", { ...ofScenario, limit: NEXT_PAGES, cursor: this.#cursor });
    this.#cursor = page.next_cursor;
    this.#show([...this.#items, ...page.items]);
    byId("conversations").children[count]?.firstChild.focus();
  }

  #show(items) {
    const seen = new Set();
    this.#items = items.filter(({ session_id: id }) => !seen.has(id) && seen.add(id));
    fill(byId("conversations"), this.#items.map((item) => this.#entry(item)));
    byId("history").hidden = !this.#items.length && this.#cursor === null;
    byId("more-conversations").hidden = this.#cursor === null;
    this.mark(this.#session);
  }

  #entry(item) {
    const session = item.session_id;
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.open(session);
    };
    const link = element("a", { className: "title", href: chatLink(session), title: `${item.title}\n${when(item.updated_at)}`, onclick }, item.title);
    link.dataset.session = session;
    const tools = [iconButton("pen", text.rename, () => this.#rename(session, link)), iconButton("trash", text.remove, () => this.#delete(session, link))];
    return element("li", {}, link, element("span", { className: "tools" }, tools));
  }

  #rename(session, link) {
    const dialog = new Dialog(text.rename_title);
    const title = input({ value: link.textContent, required: true, pattern: ".*\\S.*" });
    const act = async () => {
      await operate("rename_conversation", { session_id: session, title: title.value.trim() });
      link.textContent = link.title = this.#items.find((item) => item.session_id === session).title = title.value.trim();
      dialog.close();
    };
    dialog.show(field(text.conversation_title, title), { action: text.rename, act });
    title.select();
  }

  #delete(session, link) {
    const content = element("p", {}, say("delete_conversation_help", { title: link.textContent }));
    confirmThen({ title: text.delete_conversation, content, action: text.remove }, async () => {
      await operate("delete_conversation", { session_id: session });
      this.#show(this.#items.filter((item) => item.session_id !== session));
      this.onDeleted(session);
    });
  }
}
