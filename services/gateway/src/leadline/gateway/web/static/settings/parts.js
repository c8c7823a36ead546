// What several of the tabs are made of.
import { code, input, pagedList, quiet, row, showWhenReady, stack } from "../components.js";
import { button, text } from "../dom.js";

const TYPING_MILLISECONDS = 250;

export const roleChoices = () => ["viewer", "analyst", "admin"].map((role) => [role, text[`role_${role}`]]);

export const userInput = (properties = {}) => input({ required: true, maxLength: 128, autocapitalize: "none", spellcheck: false, ...properties });

/** Turns a dialog into the one view of a key or a link. */
export function showOnce(dialog, secret, help) {
  const shown = code(secret);
  shown.classList.add("shown-once");
  // A page that is not served over HTTPS has no clipboard, except on this machine.
  const copy = Boolean(navigator.clipboard) && button(text.copy, "primary", () => navigator.clipboard.writeText(secret).then(() => (copy.textContent = text.copied)));
  dialog.isEdited = false;
  dialog.show([quiet(help), shown, row(copy)]);
}

/** A paged list that can be read again, as it is whenever one of the `filters` changes. */
export function liveList(read, itemOf, whenEmpty, filters = []) {
  const node = stack();
  const refresh = () => showWhenReady(node, () => pagedList(read, itemOf, whenEmpty));
  let timer;
  for (const filter of filters) {
    filter.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(refresh, TYPING_MILLISECONDS);
    };
  }
  refresh();
  return { node, refresh };
}

export const userSearch = () => input({ type: "search", placeholder: text.user_search, ariaLabel: text.user_search });
