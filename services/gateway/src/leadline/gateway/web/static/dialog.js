import { askBeforeLeaving, attempt, stack, working } from "./components.js";
import { button, element, fill, text } from "./dom.js";

/** A modal window. Once something in it has been edited, it asks before it closes. */
export class Dialog {
  isEdited = false;
  #body = element("div", { className: "dialog-body stack" });
  #status = stack();
  #footer = element("footer");
  #form = element("form", { oninput: () => (this.isEdited = true) }, this.#body, this.#status, this.#footer);
  #node;

  constructor(title, { wide = false } = {}) {
    const closed = new AbortController();
    this.#node = element("dialog", { className: wide ? "wide" : "", ariaLabel: title }, element("h2", {}, title), this.#form);
    this.#node.oncancel = (event) => {
      // A file picker's cancel comes this way too.
      if (event.target !== this.#node) return;
      event.preventDefault();
      this.#dismiss();
    };
    // A browser closes on a second Escape whatever `oncancel` says, so the key does not get that far.
    this.#node.onkeydown = (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      this.#dismiss();
    };
    this.#node.onclose = () => {
      closed.abort();
      this.#node.remove();
    };
    askBeforeLeaving(() => this.isEdited, closed.signal);
    document.body.append(this.#node);
    this.#node.showModal();
  }

  /** `act` is what the main button, named `action`, does. If it fails, the content stays. */
  show(content, { action, act, danger = false, back } = {}) {
    const main = action && element("button", { className: danger ? "primary danger" : "primary" }, action);
    const leave = button(action ? text.cancel : text.close, "outlined", () => this.#dismiss());
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (main) attempt(main, this.#status, act);
    };
    fill(this.#status);
    fill(this.#body, content).scrollTop = 0;
    fill(this.#footer, back && button(text.back, "plain back", back), leave, main);
    (this.#body.querySelector("input:enabled:not([hidden], [type=radio]), select, textarea") ?? (main && !danger ? main : leave)).focus({ preventScroll: true });
  }

  /** Shows that something is under way, which is to end by showing more. */
  async wait(act, label) {
    this.show(working(label));
    await attempt(this.#body, this.#status, act);
    this.#body.querySelector(":scope > .working")?.remove();
  }

  close() {
    this.#node.close();
  }

  #dismiss() {
    // What the main button began cannot be called back, and its outcome is shown here.
    if (this.#footer.querySelector('[aria-busy="true"]')) return;
    if (!this.isEdited || confirm(text.confirm_discard)) this.close();
  }
}

/** Asks before something that removes data. */
export function confirmThen({ title, content, action }, act) {
  const dialog = new Dialog(title);
  dialog.show(content, { action, danger: true, act: () => act().then(() => dialog.close()) });
}
